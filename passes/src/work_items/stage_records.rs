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
//! In a launch of one dimension, that may read fields that the kernel did not. It stays inside the buffer, since a later
//! work-item is sure to access its own record. With more dimensions, each work-item must be sure to store all of its
//! record. Where it is not, only the words that have changed go back: a launch on another queue may be writing the rest.
//!
//! What is left beside whole workgroups runs the kernel as it was.

use indexmap::IndexMap;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, func, gpu, mem, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Code, Diagnostic, Ident, Op, Point, Result, Type, Value, pass};

use super::buffers::{
    advance, element, give_workgroup_memory, is_only_way_to_buffer, redirect, root_at_entry,
};
use super::certainty::Certainty;
use super::exceptions::may_throw;
use super::geometry::{Geometry, check_independence};
use super::profile::Profile;
use super::space::Space;
use super::threads::deal_out;
use super::tiling::Tiling;
use super::traversal::lead_returns_on;
use crate::analysis::{Evolution, Linear, Location, PointerForm};
use crate::memory::displaced;

/// Moves through workgroup memory the arrays in which each work-item accesses the fields of its own record, if it
/// stores several of them one by one.
///
/// It expects what `tile-work-items` does and distinct buffers, and leaves kernels with loops
/// or exceptions.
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
/// The threads that a workgroup may have, best first.
const WORKGROUPS: [i64; 4] = [256, 128, 64, 32];

/// A buffer with a record for each work-item.
struct Array {
    root: Value,
    /// Where the record of a work-item starts.
    start: Linear<usize>,
    /// The axis along which records lie side by side.
    axis: usize,
    /// The bytes of a record.
    size: i64,
    /// The bytes of the words that it is copied in. No access is wider.
    word: i64,
    /// Each load or store, and its offset in the record.
    accesses: Vec<(Op, i64)>,
    is_loaded: bool,
    is_stored: bool,
    /// Whether each work-item is sure to store all of its record.
    is_overwritten: bool,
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
        let may_apply = |body: &Body| stores(body) >= self.min_accesses as usize && !may_throw(body);
        give_workgroup_memory(module, cx, "records", 8, may_apply, |ir, cx, name| self.stage(ir, cx, name))
    }
}

impl StageRecords {
    /// Returns the size of the global `name`, if the kernel now uses it.
    fn stage(&self, ir: &mut Body, cx: &PassContext, name: Ident) -> Option<i64> {
        let geometry = Geometry::of(ir).filter(|it| it.items() >= self.min_items.into())?;
        check_independence(ir).ok()?;
        ir.erase_unreachable_blocks();
        let evolution = cx.analysis::<Evolution>(ir);
        if evolution.loops().iter().next().is_some() {
            return None;
        }
        let space = Space::of(ir, &evolution, geometry)?;
        let mut bounds = Profile::of(ir, &evolution, &space).interior;
        let sure = Certainty { ir, evolution: &evolution, space: &space, bounds }.blocks(&cx.analysis(ir));
        let mut by_root = IndexMap::<Value, Vec<Op>>::new();
        for op in ir.walk() {
            let root = Location::of_plain_access(ir, op).map(|it| evolution.pointer(ir, it.0.ptr).root);
            root.into_iter().for_each(|root| by_root.entry(root).or_default().push(op));
        }
        by_root.retain(|&root, ops| is_only_way_to_buffer(ir, &cx.analysis(ir), root, ops));
        let arrays =
            by_root.iter().filter_map(|(&root, ops)| array(ir, &evolution, &space, &sure, root, ops));
        let is_costly = |array: &Array, only_stores: bool| {
            let counted = array.accesses.iter().filter(|it| !only_stores || ir.is::<mem::Store>(it.0));
            let lanes = mem::align_at(16, array.size) as i64 / array.word;
            counted.count() as i64 / lanes.max(1) >= self.min_accesses.into()
        };
        let mut arrays: Vec<Array> = arrays.filter(|array| is_costly(array, false)).collect();
        let &Array { axis, ref accesses, .. } = arrays.iter().find(|array| is_costly(array, true))?;
        let first = accesses[0].0;
        arrays.retain(|array| array.axis == axis);
        if space.axes.len() == 1 {
            // The last is the witness that all records before its own are in the buffer.
            bounds.end[axis] -= 1;
        }
        let length = bounds.lengths()[axis];
        let items = WORKGROUPS.into_iter().find(|items| length % items <= length / 16).unwrap_or(32);
        bounds.end[axis] -= length % items;
        let tiling = Tiling::of_workgroups(&space, bounds, [axis; 2], [items, 1], [1; 2])?;
        let per_item: i64 = arrays.iter().map(Array::pitch).sum();
        if per_item > self.max_bytes.into() || per_item * items > MAX_WORKGROUP_BYTES {
            return None;
        }
        let message = "the records of this array pass through workgroup memory";
        cx.emit(Diagnostic::remark(ir.loc(first), message).with_code(Code::Optimized));
        cx.count("staged arrays", arrays.len());
        rewrite(ir, &space, &tiling, &arrays, name);
        Some(per_item * items)
    }
}

/// The array that `ops` access, if each of them stays in the record of its work-item.
fn array(
    ir: &Body,
    evolution: &Evolution,
    space: &Space,
    sure: &[Block],
    root: Value,
    ops: &[Op],
) -> Option<Array> {
    let place = |&op: &Op| {
        let (Location { ptr, size, .. }, _) = Location::of_plain_access(ir, op)?;
        let width = size.filter(|it| [1, 2, 4, 8].contains(it))? as i64;
        Some((space.in_axes(&evolution.pointer(ir, ptr).offset)?, width))
    };
    let places: Vec<(Linear<usize>, i64)> = ops.iter().map(place).collect::<Option<_>>()?;
    let is_linear = space.axes.len() == 1;
    let mut start = places[0].0.without_constant();
    if !is_linear {
        start.constant = places.iter().map(|(offset, _)| offset.constant).min()?;
    }
    let &(axis, size) = start.terms().iter().min_by_key(|term| term.1.unsigned_abs())?;
    let mut accesses = Vec::new();
    let mut stored_bytes = rustc_hash::FxHashSet::default();
    for (&op, &(ref offset, width)) in ops.iter().zip(&places) {
        let field = offset.plus(&start, -1)?.as_constant()?;
        if !(0..=size.checked_sub(width)?).contains(&field) || field % width != 0 {
            return None;
        } else if ir.is::<mem::Store>(op) && sure.contains(&ir.block_of(op)) {
            stored_bytes.extend(field..field + width);
        }
        accesses.push((op, field));
    }
    let word = places.iter().map(|&(_, width)| width).fold(4, i64::max);
    let align = evolution.alignment(ir, &PointerForm { root, offset: Linear::constant(start.constant) });
    let align = start.terms().iter().fold(align, |align, term| mem::align_at(align, term.1));
    let is_loaded = ops.iter().any(|&op| ir.is::<mem::Load>(op));
    let has_witness = is_linear
        && mem::base_and_offset(ir, root).1 == 0
        && ops.iter().any(|&op| sure.contains(&ir.block_of(op)));
    let is_overwritten = stored_bytes.len() as i64 == size;
    let fills_word = |(&(op, field), &(_, width)): (&(Op, i64), &(_, i64))| {
        let first = field - field % word;
        width == word || ir.is::<mem::Load>(op) || (first..first + word).all(|it| stored_bytes.contains(&it))
    };
    let stores_whole_words = accesses.iter().zip(&places).all(fills_word);
    // To load an array only for the fields that stay as they are would cost more than it saves.
    let is_safe = is_overwritten || has_witness && is_loaded && stores_whole_words;
    let is_stored = ops.iter().any(|&op| ir.is::<mem::Store>(op));
    (size <= MAX_WORKGROUP_BYTES && align >= word as u64 && is_safe).then_some(Array {
        root,
        start,
        axis,
        size,
        word,
        accesses,
        is_loaded,
        is_stored,
        is_overwritten,
    })
}

/// Gives the workgroups of `tiling` a copy of the kernel that finds `arrays` in the global `name`.
fn rewrite(ir: &mut Body, space: &Space, tiling: &Tiling, arrays: &[Array], name: Ident) {
    let threads = deal_out(ir, space, tiling, &[], name);
    let after = lead_returns_on(ir, &threads.blocks);
    let mut b = Builder::new(ir, ir.start_of(threads.blocks[0]), ir.loc(ir.root()));
    let mut tile = threads.memory;
    let mut copies = Vec::new();
    let mut redirections = Vec::new();
    for array in arrays {
        let root = root_at_entry(&mut b, array.root);
        let mut records = displaced(&mut b, root, array.start.constant);
        for &(axis, bytes) in array.start.terms() {
            records = advance(&mut b, records, threads.origin[axis], bytes);
        }
        let words = word_addresses(&mut b, array, [records, tile], threads.local, threads.items);
        let mut old = Vec::new();
        if array.is_loaded {
            old = load_words(&mut b, array, words.iter().map(|&[global, _]| global));
            old.iter()
                .zip(&words)
                .for_each(|(&value, &[_, staged])| b.store(value, staged, array.word as u64));
        }
        redirections.push((array, element(&mut b, tile, threads.local, array.pitch())));
        copies.extend(array.is_stored.then_some((array, words, old)));
        tile = b.offset(tile, array.pitch() * threads.items);
    }
    if arrays.iter().any(|array| array.is_loaded) {
        gpu::Barrier::build(&mut b);
    }
    b.point = Point::End(after);
    gpu::Barrier::build(&mut b);
    for (array, words, old) in copies {
        write_back(&mut b, array, &words, &old);
    }
    func::Return::build(&mut b, &[]);
    for (array, own) in redirections {
        for &(op, offset) in &array.accesses {
            let mut b = Builder::before(ir, op);
            let ptr = b.offset(own, offset);
            redirect(&mut b, op, ptr, mem::align_at(array.word as u64, offset));
        }
    }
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

fn load_words(b: &mut Builder, array: &Array, addresses: impl Iterator<Item = Value>) -> Vec<Value> {
    addresses.map(|ptr| b.load(ptr, Type::int(8 * array.word as u32), array.word as u64)).collect()
}

/// Copies `words` from the tile to their records. They were `old` there, if the array is loaded.
fn write_back(b: &mut Builder, array: &Array, words: &[[Value; 2]], old: &[Value]) {
    let new = load_words(b, array, words.iter().map(|&[_, staged]| staged));
    for (position, (&[global, _], value)) in words.iter().zip(new).enumerate() {
        let store = |b: &mut Builder| b.store(value, global, array.word as u64);
        if array.is_overwritten {
            store(b);
        } else {
            // To store poison is no fault, but to branch on it is.
            let [new, old] = [value, old[position]].map(|word| num::Freeze::build(b, word));
            let has_changed = b.cmpi(IntPredicate::Ne, new, old);
            b.if_then(has_changed, store);
        }
    }
}
