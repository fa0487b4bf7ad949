//! Privatization of integer atomics: each workgroup collects its updates in workgroup memory, and passes them on once.
//!
//! ```text
//! kernel(i):                              bins[..] = 0; barrier
//!     atomic counts[f(i)] += 1     =>     for (i = thread; i < n; i += threads) atomic bins[f(i)] += 1
//!                                         barrier; for each b: if (bins[b] != 0) atomic counts[b] += bins[b]
//! ```
//!
//! Integer updates of one kind are associative and commutative, so the result has the same bits. A place that no
//! work-item updated is not touched, so the range of the offsets may be wider than the buffer. Where that range is
//! not known, the copy is of the whole buffer, and an update outside it goes to global memory as before.
//!
//! Workgroup memory has no fast 64-bit addition. So the copy of a 64-bit count holds its low half, and a carry goes
//! straight to the count.

use indexmap::IndexMap;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::{self, GridId};
use kopt_dialects::{Build, func, launch, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Code, Diagnostic, Ident, Op, Point, Result, Type, Value, Values, pass};

use super::buffers::{give_workgroup_memory, is_only_way_to_buffer, root_at_entry};
use super::cost::RESIDENT_THREADS;
use super::geometry::{DIMS, Geometry, check_independence, read_id};
use super::profile::frequency;
use super::space::{Space, build_digits};
use super::traversal::{go_on_if, lead_returns_on};
use crate::analysis::{Aliases, Evolution, Range, buffer_of};

/// Moves a kernel's atomic updates of a small table of 32-bit integers, or of 64-bit counts, to a copy in workgroup
/// memory, and makes few workgroups run all the work-items. Each adds its copy to the table at its end.
///
/// It expects what `tile-work-items` does, and distinct buffers. The updates of a table must be relaxed and of one
/// kind, with unused results, and nothing else may access its buffer.
#[pass("privatize-atomics", on = Module)]
pub struct PrivatizeAtomics {
    /// The multiprocessors of the device.
    #[option(default = 132u32)]
    pub multiprocessors: u32,
    /// The most bytes of workgroup memory.
    #[option(default = 32768u32)]
    pub max_bytes: u32,
    /// The fewest updates that a workgroup must make for each entry of its copy.
    #[option(default = 4u32)]
    pub min_updates: u32,
    /// The fewest workgroups that must have so many to make, unless the device has fewer multiprocessors.
    #[option(default = 132u32)]
    pub min_workgroups: u32,
}

/// The threads of a workgroup.
const ITEMS: i64 = 512;
const WORD: i64 = 4;

/// The updates of one buffer.
struct Table {
    root: Value,
    updates: Vec<atomic::Rmw>,
    /// The offsets from the root that have a copy.
    offsets: Range,
    /// Whether the updates are known to stay within those.
    is_complete: bool,
    /// The bytes of an entry in global memory.
    size: i64,
    /// What changes nothing in an update of their kind.
    identity: i64,
}

impl Table {
    fn bytes(&self) -> i64 {
        (self.offsets.max - self.offsets.min) as i64 / self.size * WORD + WORD
    }
}

impl Pass for PrivatizeAtomics {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let has_updates = |body: &Body| body.walk().any(|op| body.is::<atomic::Rmw>(op));
        give_workgroup_memory(module, cx, "private_table", 8, has_updates, |ir, cx, name| {
            self.privatize(ir, cx, name)
        })
    }
}

impl PrivatizeAtomics {
    /// Returns the size of the global `name`, if the kernel now uses it.
    fn privatize(&self, ir: &mut Body, cx: &PassContext, name: Ident) -> Option<i64> {
        let geometry = Geometry::of(ir)?;
        check_independence(ir).ok()?;
        ir.erase_unreachable_blocks();
        let evolution = cx.analysis::<Evolution>(ir);
        let space = Space::of(ir, &evolution, geometry)?;
        let decline = |update: atomic::Rmw, why: &str| {
            let message = format!("this atomic update stays in global memory: {why}");
            cx.emit(Diagnostic::remark(ir.loc(*update), message).with_code(Code::NotOptimized));
        };
        let mut by_root = IndexMap::<Value, Vec<atomic::Rmw>>::new();
        for update in ir.find_all::<atomic::Rmw>() {
            by_root.entry(evolution.pointer(ir, update.ptr(ir)).root).or_default().push(update);
        }
        let mut tables = Vec::new();
        for (root, updates) in by_root {
            let first = updates[0];
            let room = i64::from(self.max_bytes) - tables.iter().map(Table::bytes).sum::<i64>();
            match table(ir, &evolution, &cx.analysis(ir), root, updates, room) {
                Ok(table) => tables.push(table),
                Err(why) => decline(first, why),
            }
        }
        let first = *tables.first()?.updates.first()?;
        let bytes: i64 = tables.iter().map(Table::bytes).sum();
        let per_item: f64 = tables
            .iter()
            .flat_map(|it| &it.updates)
            .map(|&it| frequency(ir, &evolution, ir.block_of(*it)))
            .sum();
        let busy =
            (per_item * geometry.items() as f64) as i64 / (bytes / WORD * i64::from(self.min_updates.max(1)));
        let multiprocessors = i64::from(self.multiprocessors.max(1));
        let workgroups = (multiprocessors * RESIDENT_THREADS / ITEMS).min(geometry.items() / ITEMS).min(busy);
        if workgroups < multiprocessors.min(self.min_workgroups.max(1).into()) {
            decline(first, "the launch makes too few");
            return None;
        }
        let message = "these atomic updates are collected in workgroup memory";
        cx.emit(Diagnostic::remark(ir.loc(*first), message).with_code(Code::Optimized));
        cx.count("privatized tables", tables.len());
        rewrite(ir, &space, &tables, name, workgroups * ITEMS);
        geometry.prefer(ir, workgroups, ITEMS);
        Some(bytes)
    }
}

fn table(
    ir: &Body,
    evolution: &Evolution,
    aliases: &Aliases,
    root: Value,
    updates: Vec<atomic::Rmw>,
    room: i64,
) -> Result<Table, &'static str> {
    let kind = updates[0].kind(ir);
    let identity = match kind {
        RmwKind::Add | RmwKind::Sub | RmwKind::Or | RmwKind::Xor | RmwKind::MaxU => 0,
        RmwKind::And | RmwKind::MinU => -1,
        RmwKind::MaxS => i32::MIN.into(),
        _ => i32::MAX.into(),
    };
    let ty = ir.ty(updates[0].value(ir));
    let is_count = |update: &atomic::Rmw| {
        let range = evolution.ranges().at(ir, update.value(ir), ir.block_of(**update));
        kind == RmwKind::Add && range.is_some_and(|it| it.is_within(Range::up_to(u32::MAX.into())))
    };
    if updates.iter().any(|update| update.kind(ir) != kind || ir.ty(update.value(ir)) != ty) {
        return Err("the updates of its buffer are not all of one kind");
    } else if ty != Type::I32 && !(ty == Type::I64 && updates.iter().all(is_count)) {
        return Err("it is neither on 32 bits, nor adds a small number to a 64-bit count");
    }
    let size = if ty == Type::I32 { WORD } else { 2 * WORD };
    let ops: Vec<Op> = updates.iter().map(|update| **update).collect();
    if !is_only_way_to_buffer(ir, aliases, root, &ops) {
        return Err("other accesses may reach its buffer");
    }
    let offset = |update: &atomic::Rmw| evolution.pointer(ir, update.ptr(ir)).offset;
    let is_whole = |update| {
        let offset = offset(update);
        offset.terms().iter().map(|term| term.1).chain([offset.constant]).all(|it| it % size == 0)
    };
    if !updates.iter().all(is_whole) {
        return Err("its offset is not known to be that of an entry");
    }
    let range =
        |update| offset(update).range(|symbol| evolution.ranges().at(ir, symbol, ir.block_of(**update)));
    let fits =
        |it: &Range| it.is_within(Range::of_width(32)) && it.max - it.min < (room / WORD * size).into();
    let known = updates.iter().map(range).reduce(|all, next| Some(all?.union(next?))).flatten().filter(fits);
    let offsets = known.or_else(|| whole_buffer(ir, root, size).filter(fits));
    let offsets = offsets.ok_or("its offset is not known to stay within a small table")?;
    Ok(Table { root, updates, offsets, is_complete: known.is_some(), size, identity })
}

/// The offsets from `root` of the entries of `size` bytes in its buffer.
fn whole_buffer(ir: &Body, root: Value, size: i64) -> Option<Range> {
    let (base, offset) = mem::base_and_offset(ir, root);
    let sizes = ir.attr(ir.root(), launch::BUFFER_SIZES)?.as_dense_array(ir)?;
    let entries = sizes.get(buffer_of(ir, base)?)?.checked_sub(offset)? / size;
    (entries > 0).then(|| Range::up_to(((entries - 1) * size).into()))
}

/// Makes the first `threads` threads run all work-items, with a copy of `tables` in the global `name`.
fn rewrite(ir: &mut Body, space: &Space, tables: &[Table], name: Ident, threads: i64) {
    let entry = ir.entry().expect("a kernel");
    let loc = ir.loc(ir.root());
    let body = space.parameterize(ir);
    let blocks: Vec<Block> = ir.blocks(ir.root_region()).skip(1).collect();
    let latch = lead_returns_on(ir, &blocks);
    let done = ir.block_after(latch, &[]);
    let header = ir.block_after(entry, &[Type::I32]);

    let mut b = Builder::at_end(ir, entry, loc);
    let workgroup_pointer = mem::Space::Workgroup.ptr(&b);
    let mut free = mem::AddressOf::build(&mut b, name, workgroup_pointer);
    let mut places = Vec::new();
    for table in tables {
        let root = root_at_entry(&mut b, table.root);
        let bytes = b.int(Type::I64, table.offsets.min as i64);
        places.push((mem::Offset::build(&mut b, root, bytes, false), free));
        for_each_word(&mut b, table.bytes(), |b, offset| {
            let identity = b.int(Type::I32, table.identity);
            let ptr = b.offset(free, offset);
            b.store(identity, ptr, WORD as u64);
        });
        free = b.offset(free, table.bytes());
    }
    gpu::Barrier::build(&mut b);
    let thread = space.geometry.thread_number(&mut b);
    let works = b.cmpi(IntPredicate::Ult, thread, threads);
    b.cond_br(works, (header, &[thread]), (done, &[]));

    b.point = Point::End(header);
    let item = b.args(header)[0];
    let point = build_digits(&mut b, item, space.axes.iter().map(|axis| axis.extent));
    let is_launched = space.contains(&mut b, &point);
    go_on_if(&mut b, is_launched, latch);
    b.br(body, &point);
    b.point = Point::End(latch);
    let next = b.addi(item, threads);
    let goes_on = b.cmpi(IntPredicate::Ult, next, space.points());
    b.cond_br(goes_on, (header, &[next]), (done, &[]));

    b.point = Point::End(done);
    gpu::Barrier::build(&mut b);
    for (table, &(shared, private)) in tables.iter().zip(&places) {
        flush(&mut b, table, shared, private);
    }
    func::Return::build(&mut b, &[]);
    for (table, &(_, private)) in tables.iter().zip(&places) {
        table.updates.iter().for_each(|&update| redirect(ir, table, update, private));
    }
}

/// Passes on to `shared` what the workgroup has collected at `private`.
fn flush(b: &mut Builder, table: &Table, shared: Value, private: Value) {
    let model = table.updates[0];
    // What was subtracted from 0 is to be added.
    let kind = if model.kind(b) == RmwKind::Sub { RmwKind::Add } else { model.kind(b) };
    let scope = table.updates.iter().map(|update| update.scope(b)).fold(Scope::Device, Scope::max);
    b.loc = b.loc(*model);
    for_each_word(b, table.bytes(), |b, offset| {
        let from = b.offset(private, offset);
        let collected = b.load(from, Type::I32, WORD as u64);
        let has_changed = b.cmpi(IntPredicate::Ne, collected, table.identity);
        b.if_then(has_changed, |b| {
            let bytes = b.muli(offset, table.size / WORD);
            let to = mem::Offset::build(b, shared, bytes, false);
            let collected = b.zext(collected, Type::int(8 * table.size as u32));
            atomic::Rmw::build(b, kind, to, collected, Ordering::Relaxed, scope);
        });
    });
}

/// Makes `update` go to the copy of its table at `private`.
fn redirect(ir: &mut Body, table: &Table, update: atomic::Rmw, private: Value) {
    let mut b = Builder::before(ir, update);
    let mut offset = b.int(Type::I64, -table.offsets.min as i64);
    let mut ptr = update.ptr(&b);
    while ptr != table.root {
        let step = b.def::<mem::Offset>(ptr).expect("an offset from the root");
        let bytes = step.bytes(&b);
        offset = b.addi(offset, bytes);
        ptr = step.ptr(&b);
    }
    if table.is_complete {
        collect(&mut b, table, update, private, offset);
    } else {
        let is_copied = b.cmpi(IntPredicate::Ule, offset, (table.offsets.max - table.offsets.min) as i64);
        let in_copy = |b: &mut Builder| {
            collect(b, table, update, private, offset);
            Values::new()
        };
        let in_place = |b: &mut Builder| {
            let value = update.value(b);
            update_in_place(b, update, value);
            Values::new()
        };
        b.if_else(is_copied, &[], in_copy, in_place);
    }
    ir.erase(*update);
}

/// Does `update` in the copy at `private`, on the entry that lies at `offset` in the table.
fn collect(b: &mut Builder, table: &Table, update: atomic::Rmw, private: Value, offset: Value) {
    let offset = if table.size == WORD { offset } else { b.shrui(offset, 1) };
    let ptr = b.offset(private, offset);
    let kind = update.kind(b);
    let value = update.value(b);
    let value = b.zext(value, Type::I32);
    let old = atomic::Rmw::build(b, kind, ptr, value, Ordering::Relaxed, Scope::Workgroup);
    if table.size > WORD {
        let sum = b.addi(old, value);
        let carries = b.cmpi(IntPredicate::Ult, sum, old);
        b.if_then(carries, |b| {
            let carry = b.int(Type::I64, 1 << 32);
            update_in_place(b, update, carry);
        });
    }
}

/// Does `update` in global memory, with this `value`.
fn update_in_place(b: &mut Builder, update: atomic::Rmw, value: Value) {
    let kind = update.kind(b);
    let ptr = update.ptr(b);
    let scope = update.scope(b);
    atomic::Rmw::build(b, kind, ptr, value, Ordering::Relaxed, scope);
}

/// Builds a loop in which the workgroup's threads share the words of so many `bytes`. `work` gets the offset of each.
fn for_each_word(b: &mut Builder, bytes: i64, work: impl FnOnce(&mut Builder, Value)) {
    let mut local = b.zero(Type::I32);
    let mut stride = b.int(Type::I32, WORD);
    for dim in DIMS {
        let id = read_id(b, GridId::ThreadId, dim);
        let size = read_id(b, GridId::BlockDim, dim);
        let part = b.muli(id, stride);
        local = b.addi(local, part);
        stride = b.muli(stride, size);
    }
    let has_work = b.cmpi(IntPredicate::Ult, local, bytes);
    b.if_then(has_work, |b| {
        b.do_while(&[local], |b, state| {
            let offset = b.zext(state[0], Type::I64);
            work(b, offset);
            let next = b.addi(state[0], stride);
            (b.cmpi(IntPredicate::Ult, next, bytes), Values::from_slice(&[next]))
        });
    });
}
