//! Load and store vectorization: neighbouring accesses of one block become one wide access.
//!
//! ```text
//! a = p[0]; ...; b = p[1]; q[0] = a; ...; q[1] = b     =>     (a, b) = p[0:2]; ...; ...; q[0:2] = (a, b)
//! ```
//!
//! A wide load stands where the first of its parts stood, and a wide store where the last did. So a part may pass
//! only ops that cannot touch its bytes, throw or order accesses. No byte is accessed that was not before.

use indexmap::IndexMap;
use kopt_dialects::idioms;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Effects, Op, Result, Type, Value, pass};
use rustc_hash::FxHashMap;

use super::accesses::{displaced, flags, stated_alignment};
use crate::analysis::{Aliases, Evolution, Location, PointerForm};

/// Merges the loads, and the stores, of neighbouring numbers in global memory into vectors of two or four, where
/// the address is known to be aligned for that. A repeated load of memory that never changes is dropped.
///
/// It expects `cf` control flow, and sees most after `share-addresses`.
#[pass("vectorize-accesses", on = Functions)]
pub struct VectorizeAccesses {}

/// The widest access, in bytes.
const MAX_BYTES: u64 = 16;
/// The most writes and reads that an access is moved past.
const MAX_PASSED: usize = 256;

/// How many of the elements of `size` bytes at the rising `offsets` one access can take from the first on, whose
/// address has the alignment `align`.
pub(crate) fn vector_lanes(offsets: impl Iterator<Item = i64>, size: u64, align: u64) -> usize {
    let mut offsets = offsets.take(4).peekable();
    let first = offsets.peek().copied().unwrap_or_default();
    let run = offsets
        .zip(0..)
        .take_while(|&(offset, lane)| offset.wrapping_sub(first) == lane * size as i64)
        .count();
    [4, 2].into_iter().find(|&lanes| lanes <= run && lanes as u64 * size <= align.min(MAX_BYTES)).unwrap_or(1)
}

impl Pass for VectorizeAccesses {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        // Loads first: a load that rises and a store that sinks at once could cross unnoticed.
        for stores in [false, true] {
            let evolution = cx.analysis::<Evolution>(ir);
            let aliases = cx.analysis::<Aliases>(ir);
            let mut plan = Plan::default();
            for block in ir.reverse_post_order(ir.root_region()) {
                plan.add_block(ir, &evolution, &aliases, block, stores);
            }
            cx.count("wide accesses", plan.vectors.len());
            plan.repeats.into_iter().for_each(|(op, first)| ir.replace_op(op, &[ir.result(first)]));
            plan.vectors.iter().for_each(|(parts, align)| merge(ir, parts, *align));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Part {
    op: Op,
    /// Its place among the block's ops with effects.
    position: usize,
    /// The constant of its address.
    offset: i64,
    location: Location,
}

#[derive(Default)]
struct Plan {
    /// Each load that repeats an earlier one.
    repeats: Vec<(Op, Op)>,
    /// The parts of each wide access, by rising address, and its alignment.
    vectors: Vec<(Vec<Part>, u64)>,
}

impl Plan {
    fn add_block(&mut self, ir: &Body, evolution: &Evolution, aliases: &Aliases, block: Block, stores: bool) {
        let ops: Vec<Op> = ir.ops(block).filter(|&op| !ir.effects(op).is_empty()).collect();
        // Accesses to one address go to one group after another, so that each group has an address once.
        let mut groups = IndexMap::<_, Vec<Part>>::new();
        let mut seen = FxHashMap::default();
        let mut stretch = 0;
        for (position, &op) in ops.iter().enumerate() {
            stretch += usize::from(ir.effects(op).contains(Effects::OTHER));
            let Some((location, value)) = Location::of_plain_access(ir, op) else { continue };
            let ty = ir.ty(value);
            let is_number =
                ty.scalar_width().is_some_and(|width| [8, 16, 32, 64].contains(&width)) && ty != Type::INDEX;
            if ir.is::<mem::Store>(op) != stores
                || !is_number
                || Space::of(ir, location.ptr) != Some(Space::Global)
            {
                continue;
            }
            let PointerForm { root, offset } = evolution.pointer(ir, location.ptr);
            let flags = flags(ir, op);
            let (first, layer) = seen.entry((root, offset.clone(), ty, flags.bits())).or_insert((op, 0));
            if location.is_constant && *first != op {
                self.repeats.push((op, *first));
                continue;
            }
            *layer += 1;
            let key = (root, offset.without_constant(), ty, flags.bits(), *layer, stretch);
            groups.entry(key).or_default().push(Part { op, position, offset: offset.constant, location });
        }
        for mut parts in groups.into_values() {
            parts.sort_by_key(|part| part.offset);
            let mut rest = &parts[..];
            while let Some(first) = rest.first() {
                let known = evolution.alignment(ir, &evolution.pointer(ir, first.location.ptr));
                let align = known.max(stated_alignment(ir, first.op));
                let size = first.location.size.expect("the size of a number");
                let mut lanes = vector_lanes(rest.iter().map(|part| part.offset), size, align);
                while lanes > 1 && !can_gather(ir, aliases, &ops, &rest[..lanes]) {
                    lanes /= 2;
                }
                if lanes > 1 {
                    self.vectors.push((rest[..lanes].to_vec(), lanes as u64 * size));
                }
                rest = &rest[lanes..];
            }
        }
    }
}

/// The part at whose place the wide access stands.
fn anchor<'a>(ir: &Body, parts: &'a [Part]) -> &'a Part {
    let position = |part: &&Part| part.position;
    let anchor = if ir.is::<mem::Store>(parts[0].op) {
        parts.iter().max_by_key(position)
    } else {
        parts.iter().min_by_key(position)
    };
    anchor.expect("several parts")
}

/// Whether each of `parts` can go to their anchor, past the `ops` with effects between.
fn can_gather(ir: &Body, aliases: &Aliases, ops: &[Op], parts: &[Part]) -> bool {
    let to = anchor(ir, parts).position;
    parts.iter().filter(|part| !part.location.is_constant).all(|part| {
        let passed = &ops[part.position.min(to)..=part.position.max(to)];
        let is_store = ir.is::<mem::Store>(part.op);
        let conflicts = |&op: &Op| {
            !parts.iter().any(|part| part.op == op)
                && (aliases.may_write(ir, op)(&part.location)
                    || is_store && aliases.may_read(ir, op)(&part.location))
        };
        passed.len() <= MAX_PASSED && !passed.iter().any(conflicts)
    })
}

fn merge(ir: &mut Body, parts: &[Part], align: u64) {
    let anchor = anchor(ir, parts);
    let moved = |ir: &Body, part: &Part| Location::of_plain_access(ir, part.op).expect("an access");
    let (Location { ptr, .. }, value) = moved(ir, anchor);
    let ty = Type::vector(ir, parts.len(), ir.ty(value));
    let flags = flags(ir, anchor.op);
    let alias_type =
        parts.iter().map(|part| part.location).reduce(Location::generalized).and_then(|it| it.alias_type);
    let mut b = Builder::before(ir, anchor.op);
    let ptr = displaced(&mut b, ptr, parts[0].offset.wrapping_sub(anchor.offset));
    if b.is::<mem::Store>(anchor.op) {
        let lanes: Vec<Value> = parts.iter().map(|part| moved(&b, part).1).collect();
        let vector = idioms::join(&mut b, ty, &lanes);
        let store = mem::Store::create(&mut b, vector, ptr, align);
        store.set_flags(ir, flags);
        store.set_alias_type(ir, alias_type);
        parts.iter().for_each(|part| ir.erase(part.op));
    } else {
        let load = mem::Load::create(&mut b, ptr, ty, align);
        let vector = load.result(&b);
        let lanes = idioms::split(&mut b, vector);
        load.set_flags(ir, flags);
        load.set_alias_type(ir, alias_type);
        parts.iter().zip(lanes).for_each(|(part, lane)| ir.replace_op(part.op, &[lane]));
    }
}
