//! Which accesses the vectorizer may be told do not depend on those of other work-items.

use kopt_dialects::mem::{self, Space};
use kopt_ir::{Block, Body, IdMap, Op};
use kopt_passes::analysis::{Aliases, Location};

use super::segments::Segments;
use super::strides::Strides;

/// A segment with more accesses is not searched for pairs.
const MAX_ACCESSES: usize = 128;

/// The accesses of a kernel that work-items may make in any order between two barriers: all plain ones, but for those
/// of stack slots if the work-items take turns at the same.
pub(super) fn independent_accesses(ir: &Body, has_shared_slots: bool) -> IdMap<Op, bool> {
    let mut is_independent = IdMap::default();
    for op in ir.walk() {
        let Some((place, _)) = Location::of_plain_access(ir, op) else { continue };
        let may_be_slot = matches!(Space::of(ir, place.ptr), Some(Space::Private | Space::Generic));
        is_independent[op] = !(has_shared_slots && may_be_slot);
    }
    is_independent
}

/// The accesses that LLVM might wrongly move past another of the same work-item, to join them with their neighbours.
/// It does so only in a loop whose accesses are all said to be independent.
pub(super) fn movable_accesses(ir: &Body, segments: &Segments) -> Vec<Op> {
    let strides = Strides::new(ir);
    let aliases = Aliases::new(ir);
    let mut accesses = vec![Vec::new(); segments.list.len()];
    let mut has_cycle = vec![false; segments.list.len()];
    let mut is_seen = IdMap::<Block, bool>::default();
    for block in ir.reverse_post_order(ir.root_region()) {
        is_seen[block] = true;
        let Some(segment) = segments.of_block[block] else { continue };
        let is_inside = block != segments.list[segment].tail();
        has_cycle[segment] |= is_inside && ir.successors(block).iter().any(|&target| is_seen[target]);
        let places = ir.ops(block).filter_map(|op| Some((op, Location::of_plain_access(ir, op)?.0)));
        accesses[segment].extend(places);
    }
    let is_store = |op| ir.is::<mem::Store>(op);
    let mut movable = Vec::new();
    for (accesses, has_cycle) in accesses.iter().zip(has_cycle) {
        let strided = || accesses.iter().enumerate().filter(|(_, (_, place))| !strides.is_contiguous(place));
        let may_be_moved = |&(position, (op, place)): &(usize, &(Op, Location))| {
            if has_cycle {
                // Unrolled, an access has neighbours in its own copies, and is at other offsets from the rest.
                let anywhere =
                    |place: &Location| Location::new(ir, mem::base_and_offset(ir, place.ptr).0, None);
                let conflicts = |(other, at): &(Op, Location)| {
                    (is_store(*op) || is_store(*other))
                        && aliases.may_alias(ir, &anywhere(place), &anywhere(at))
                };
                return accesses.iter().any(conflicts);
            }
            // Loads are joined at the first, and stores at the last.
            let passed = if is_store(*op) { &accesses[position + 1..] } else { &accesses[..position] };
            let conflicts = |(other, at): &(Op, Location)| {
                (is_store(*op) || is_store(*other)) && aliases.may_alias(ir, place, at)
            };
            passed.iter().any(conflicts)
                && strided().filter(|(_, it)| is_store(it.0) == is_store(*op)).count() > 1
        };
        let first = strided().find(|access| accesses.len() > MAX_ACCESSES || may_be_moved(access));
        movable.extend(first.map(|(_, (op, _))| *op));
    }
    movable
}
