//! Staging of an array of structures through workgroup memory.
//!
//! Where each work-item works on its own record, each access of a subgroup touches a part of many cache lines, and
//! partial stores are dear. But the records of a workgroup lie side by side, so it can move them as a whole:
//!
//! ```text
//! p[i].x += p[i].vx; ...     =>     copy the workgroup's records to tile, word by word; barrier
//!                                   tile[local].x += tile[local].vx; ...
//!                                   barrier; copy them back
//! ```
//!
//! That reads and rewrites fields that the kernel did not. It cannot race, since no access to the buffer leaves its
//! work-item's record. It stays inside the buffer, since a later work-item is sure to access its own record. The last
//! workgroups have no such witness, and run the kernel as it was.

use indexmap::IndexMap;
use kopt_dialects::arith::{CmpI, IntPredicate};
use kopt_dialects::gpu::{self, Dim, GridId};

use kopt_dialects::{Build, cf, func, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Code, Diagnostic, Ident, Mapping, Op, Point, Result, Type, Value, pass};

use super::buffers::{give_workgroup_memory, is_only_way_to_buffer, root_at_entry};
use super::geometry::{Geometry, check_independence, read_id};
use super::profile::Profile;
use super::space::Space;
use super::tile_work_items::lead_returns_on;
use crate::analysis::{Evolution, Linear, Location, PointerForm, Range, width_of};

/// Moves through workgroup memory the arrays in which each work-item accesses the fields of its own record, if it
/// stores several of them one by one.
///
/// It expects what `tile-work-items` does, distinct buffers and a launch of one dimension, and leaves kernels with loops.
#[pass("stage-records", on = Module)]
pub struct StageRecords {
    /// The most bytes of workgroup memory for each work-item.
    #[option(default = 96u32)]
    pub max_bytes: u32,
    /// The fewest accesses to a record that are worth it, counting as one those that can become a vector.
    #[option(default = 4u32)]
    pub min_accesses: u32,
    /// The fewest work-items.
    #[option(default = 65536u32)]
    pub min_items: u32,
}

/// The most workgroup memory that a kernel may take.
const MAX_WORKGROUP_BYTES: i64 = 32768;

/// A buffer with a record for each work-item.
struct Array {
    root: Value,
    /// The bytes of a record.
    size: i64,
    /// The bytes of the words that it is copied in. No access is wider.
    word: i64,
    /// Each load or store, and its offset in the record.
    accesses: Vec<(Op, i64)>,
    is_loaded: bool,
    is_stored: bool,
}

impl Array {
    /// The distance between records in workgroup memory: an odd number of words, which avoids bank conflicts.
    fn pitch(&self) -> i64 {
        ((self.size / self.word) | 1) * self.word
    }
}

impl Pass for StageRecords {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let stores = |body: &Body| body.walk().filter(|&op| body.is::<mem::Store>(op)).count();
        let may_apply = |body: &Body| stores(body) >= self.min_accesses as usize;
        give_workgroup_memory(module, cx, "records", may_apply, |ir, cx, name| self.stage(ir, cx, name))
    }
}

impl StageRecords {
    /// Returns the size of the global `name`, if the kernel now uses it.
    fn stage(&self, ir: &mut Body, cx: &PassContext, name: Ident) -> Option<i64> {
        let geometry = Geometry::of(ir)
            .filter(|it| it.items() >= self.min_items.into() && it.items() == it.extent(0))?;
        check_independence(ir).ok()?;
        ir.erase_unreachable_blocks();
        let evolution = cx.analysis::<Evolution>(ir);
        let space = Space::of(ir, &evolution, geometry).filter(|space| space.axes.len() == 1)?;
        let witness = Profile::of(ir, &evolution, &cx.analysis(ir), &space).interior.end[0] - 1;
        let workgroups = witness / geometry.block[0];
        if workgroups == 0 || evolution.loops().iter().next().is_some() {
            return None;
        }
        let indices: IndexMap<Value, Linear<usize>> = space.indices.into_iter().collect();
        let sure = sure_blocks(ir, &indices, Range::up_to(witness.into()));
        let mut by_root = IndexMap::<Value, Vec<Op>>::new();
        for op in ir.walk() {
            let root = Location::of_plain_access(ir, op).map(|it| evolution.pointer(ir, it.0.ptr).root);
            root.into_iter().for_each(|root| by_root.entry(root).or_default().push(op));
        }
        by_root.retain(|&root, ops| is_only_way_to_buffer(ir, &cx.analysis(ir), root, ops));
        let arrays =
            by_root.iter().filter_map(|(&root, ops)| array(ir, &evolution, &indices, &sure, root, ops));
        let is_costly = |array: &Array, only_stores: bool| {
            let counted = array.accesses.iter().filter(|it| !only_stores || ir.is::<mem::Store>(it.0));
            let lanes = mem::align_at(16, array.size) as i64 / array.word;
            counted.count() as i64 / lanes.max(1) >= self.min_accesses.into()
        };
        let arrays: Vec<Array> = arrays.filter(|array| is_costly(array, false)).collect();
        let first = arrays.iter().find(|array| is_costly(array, true))?.accesses[0].0;
        let per_item: i64 = arrays.iter().map(Array::pitch).sum();
        let bytes = arrays.iter().map(|array| tile_bytes(array, geometry)).sum();
        if per_item > self.max_bytes.into() || bytes > MAX_WORKGROUP_BYTES {
            return None;
        }
        let message = "the records of this array pass through workgroup memory";
        cx.emit(Diagnostic::remark(ir.loc(first), message).with_code(Code::Optimized));
        cx.count("staged arrays", arrays.len());
        rewrite(ir, geometry, &arrays, workgroups, name);
        Some(bytes)
    }
}

fn tile_bytes(array: &Array, geometry: Geometry) -> i64 {
    ((array.pitch() * geometry.block[0]) as u64).next_multiple_of(8) as i64
}

/// Blocks that every work-item whose id is in `ids` runs.
fn sure_blocks(ir: &Body, indices: &IndexMap<Value, Linear<usize>>, ids: Range) -> Vec<Block> {
    let range = |value| {
        let linear = indices.get(&value).cloned().or_else(|| ir.const_i64(value).map(Linear::constant))?;
        let whole = Range::of_width(width_of(ir, value)?);
        linear.range(|_| Some(ids)).filter(|range| range.is_within(whole))
    };
    let next = |&block: &Block| match ir.successors(block) {
        &[only] => Some(only),
        targets => {
            let test = ir.def::<CmpI>(ir.cast::<cf::CondBr>(ir.terminator(block))?.condition(ir))?;
            let holds = Range::compare(test.predicate(ir), range(test.lhs(ir))?, range(test.rhs(ir))?)?;
            Some(targets[usize::from(!holds)])
        }
    };
    std::iter::successors(ir.entry(), next).take(ir.block_bound()).collect()
}

/// The array that `ops` access, if each of them stays in the record of its work-item.
fn array(
    ir: &Body,
    evolution: &Evolution,
    indices: &IndexMap<Value, Linear<usize>>,
    sure: &[Block],
    root: Value,
    ops: &[Op],
) -> Option<Array> {
    let mut sizes = Vec::new();
    let mut accesses = Vec::new();
    let mut word = 4;
    let mut stored_bytes = rustc_hash::FxHashSet::default();
    for &op in ops {
        let (Location { mut ptr, size, .. }, _) = Location::of_plain_access(ir, op)?;
        let mut offset = Linear::constant(0);
        while ptr != root {
            let step = ir.def::<mem::Offset>(ptr)?;
            let constant = || ir.const_i64(step.bytes(ir)).map(Linear::constant);
            offset = offset.plus(&indices.get(&step.bytes(ir)).cloned().or_else(constant)?, 1)?;
            ptr = step.ptr(ir);
        }
        let field = offset.constant
            ..offset.constant.checked_add(size.filter(|it| [1, 2, 4, 8].contains(it))? as i64)?;
        let width = field.end - field.start;
        if field.start < 0 || field.end > offset.coefficient(0) || field.start % width != 0 {
            return None;
        } else if ir.is::<mem::Store>(op) && sure.contains(&ir.block_of(op)) {
            stored_bytes.extend(field.clone());
        }
        word = word.max(width);
        sizes.push(offset.coefficient(0));
        accesses.push((op, field.start));
    }
    let size = sizes[0];
    let align = evolution.alignment(ir, &PointerForm { root, offset: Linear::constant(0) });
    let is_read = ops.iter().any(|&op| ir.is::<mem::Load>(op));
    let is_regular = sizes.iter().all(|&it| it == size)
        && size <= MAX_WORKGROUP_BYTES
        && mem::align_at(align, size) >= word as u64;
    let has_witness =
        mem::base_and_offset(ir, root).1 == 0 && ops.iter().any(|&op| sure.contains(&ir.block_of(op)));
    // To load an array only for the fields that stay as they are would cost more than it saves.
    (is_regular && has_witness && (is_read || stored_bytes.len() as i64 == size)).then(|| Array {
        root,
        size,
        word,
        accesses,
        is_loaded: is_read,
        is_stored: ops.iter().any(|&op| ir.is::<mem::Store>(op)),
    })
}

/// Gives the first `workgroups` a copy of the kernel that finds `arrays` in the global `name`.
fn rewrite(ir: &mut Body, geometry: Geometry, arrays: &[Array], workgroups: i64, name: Ident) {
    let entry = ir.entry().expect("a kernel");
    let loc = ir.loc(ir.root());
    ir.split_block(ir.start_of(entry));
    let blocks: Vec<Block> = ir.blocks(ir.root_region()).skip(1).collect();
    let unstaged = ir.clone_blocks(None, &blocks, ir.root_region(), None, &mut Mapping::default())[0];
    let before = ir.block_after(entry, &[]);
    let after = lead_returns_on(ir, &blocks);

    let mut b = Builder::at_end(ir, entry, loc);
    let [group, local] = [GridId::BlockId, GridId::ThreadId].map(|id| read_id(&mut b, id, Dim::X));
    let is_staged = b.cmpi(IntPredicate::Ult, group, workgroups);
    b.cond_br(is_staged, (before, &[]), (unstaged, &[]));
    b.point = Point::End(before);
    let workgroup_pointer = mem::Space::Workgroup.ptr(&b);
    let mut tile = mem::AddressOf::build(&mut b, name, workgroup_pointer);
    let mut copies = Vec::new();
    for array in arrays {
        let root = root_at_entry(&mut b, array.root);
        let records = element(&mut b, root, group, geometry.block[0] * array.size);
        let words = word_addresses(&mut b, array, [records, tile], local, geometry.block[0]);
        if array.is_loaded {
            copy(&mut b, array.word, words.iter().copied());
        }
        let own = element(&mut b, tile, local, array.pitch());
        array.accesses.iter().for_each(|&(op, offset)| redirect(&mut b, op, own, offset, array.word));
        copies.extend(array.is_stored.then_some((array.word, words)));
        tile = b.offset(tile, tile_bytes(array, geometry));
    }
    gpu::Barrier::build(&mut b);
    b.br(blocks[0], &[]);
    b.point = Point::End(after);
    gpu::Barrier::build(&mut b);
    for (word, words) in copies {
        copy(&mut b, word, words.into_iter().map(|[global, staged]| [staged, global]));
    }
    func::Return::build(&mut b, &[]);
}

/// The address of the element with the `i32` number `index`, of so many `bytes` each.
fn element(b: &mut Builder, start: Value, index: Value, bytes: i64) -> Value {
    let wide = b.zext(index, Type::I64);
    let offset = b.muli(wide, bytes);
    b.offset(start, offset)
}

/// For each word that the thread `local` of so many `items` copies, its address in `records` and in `tile`.
fn word_addresses(
    b: &mut Builder,
    array: &Array,
    [records, tile]: [Value; 2],
    local: Value,
    items: i64,
) -> Vec<[Value; 2]> {
    let words = array.size / array.word;
    let addresses = |turn: i64| {
        let index = b.addi(local, turn * items);
        let record = b.divui(index, words);
        let padding = b.muli(record, array.pitch() / array.word - words);
        let padded = b.addi(index, padding);
        [element(b, records, index, array.word), element(b, tile, padded, array.word)]
    };
    (0..words).map(addresses).collect()
}

/// Copies words from the first address of each pair to the second, with all loads before the stores.
fn copy(b: &mut Builder, word: i64, pairs: impl Iterator<Item = [Value; 2]>) {
    let loaded: Vec<_> =
        pairs.map(|[from, to]| (b.load(from, Type::int(8 * word as u32), word as u64), to)).collect();
    loaded.into_iter().for_each(|(value, to)| b.store(value, to, word as u64));
}

/// Makes the load or store `op` go to `offset` in the staged record `own`. It loses all that it knew of global memory.
fn redirect(ir: &mut Body, op: Op, own: Value, offset: i64, word: i64) {
    let mut b = Builder::before(ir, op);
    let ptr = b.offset(own, offset);
    let align = mem::align_at(word as u64, offset);
    if let Some(store) = b.cast::<mem::Store>(op) {
        let value = store.value(&b);
        b.store(value, ptr, align);
        b.erase(op);
    } else {
        let ty = b.ty(b.result(op));
        let value = b.load(ptr, ty, align);
        b.replace(op, &[value]);
    }
}
