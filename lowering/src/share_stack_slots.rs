//! Stack coloring: slots that are never live together get the same memory.
//!
//! A slot is live from the `mem.lifetime_start` that dominates an access, or else from its first access, to its last.
//! The live intervals are then packed by linear scan.
//!
//! ```text
//! %a = mem.alloca 4096;  %b = mem.alloca 2048        %a = mem.alloca 4096
//! loop { start %a; use %a; start %b; use %b }   =>   loop { use %a; use %a }
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;

use indexmap::IndexSet;
use kopt_dialects::{debug, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Dominance, Effects, IdMap, Op, OpDef, Result, Traits, Use, Value, pass};
use kopt_passes::analysis::{CallGraph, derived_pointer};

use crate::lifetimes::Positions;

/// Merges large stack slots whose lifetimes do not overlap, and erases each `mem.lifetime_start`.
///
/// It leaves a slot whose address is stored or becomes a number, also in a callee. Expects `cf` control flow.
#[pass("share-stack-slots", on = Module)]
pub struct ShareStackSlots {}

/// A driver may yet make registers of so many bytes, which a slot that it cannot split would prevent. So a frame
/// of this size is left as it is, and a smaller slot shares only with those of its own size.
const REGISTER_BYTES: u64 = 1024;

impl Pass for ShareStackSlots {
    fn lowers(&self) -> Vec<&'static OpDef> {
        vec![mem::LifetimeStart::DEF]
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let graph = CallGraph::of(module);
        let mut captures = Captures { graph: &graph, borrowed: IdMap::default() };
        for function in graph.bottom_up() {
            captures.borrowed[function] = module.edit_body(function, |ir, _| {
                cx.count("num-shared", share(ir, &captures));
                ir.find_all::<mem::LifetimeStart>().into_iter().for_each(|marker| ir.erase(*marker));
                let params = ir.entry().filter(|_| !graph.callers(function).is_empty());
                let params = params.into_iter().flat_map(|entry| ir.args(entry));
                params
                    .map(|&it| mem::Space::of(ir, it).is_some() && captures.users(ir, it).is_some())
                    .collect()
            });
        }
        Ok(())
    }
}

struct Captures<'a> {
    graph: &'a CallGraph,
    /// For each parameter of the functions so far, whether it is a pointer that is used only during the call.
    borrowed: IdMap<Op, Vec<bool>>,
}

impl Captures<'_> {
    /// The ops that use what `pointer` points at, unless there may be others that cannot be seen.
    fn users(&self, ir: &Body, pointer: Value) -> Option<Vec<Op>> {
        let mut pointers = IndexSet::from([pointer]);
        let mut users = Vec::new();
        let mut done = 0;
        while let Some(&pointer) = pointers.get_index(done) {
            done += 1;
            for operand in ir.uses(pointer).filter(|&it| !ir.is::<debug::Value>(ir.user(it))) {
                match derived_pointer(ir, operand) {
                    Some(derived) => _ = pointers.insert(derived),
                    None => users.push(self.only_borrows(ir, operand).then(|| ir.user(operand))?),
                }
            }
        }
        Some(users)
    }

    fn only_borrows(&self, ir: &Body, operand: Use) -> bool {
        let op = ir.user(operand);
        let position = ir.use_position(operand);
        if ir.has(op, Traits::CALL) {
            return self
                .graph
                .callee(ir, op)
                .is_some_and(|it| self.borrowed[it].get(position) == Some(&true));
        }
        let declared = ir.op_def(op).operands.get(position);
        ir.is::<mem::Compare>(op)
            || declared.is_some_and(|it| it.effects.intersects(Effects::READ | Effects::WRITE))
    }
}

/// Returns the number of slots that went.
fn share(ir: &mut Body, captures: &Captures) -> usize {
    let mut slots = ir.find_all::<mem::Alloca>();
    slots.retain(|slot| slot.size(ir) >= mem::LifetimeStart::LEAST_BYTES);
    let frame = slots.iter().fold(0, |frame, slot| slot.size(ir).saturating_add(frame));
    if slots.len() < 2 || frame <= REGISTER_BYTES || ir.walk().any(|op| !ir.regions(op).is_empty()) {
        return 0;
    }
    ir.erase_unreachable_blocks();
    slots.retain(|slot| !ir.is_erased(**slot));
    let liveness = Liveness::new(ir);
    let with_interval =
        |slot: mem::Alloca| Some((liveness.interval(ir, captures.users(ir, slot.result(ir))?)?, slot));
    let mut slots: Vec<_> = slots.into_iter().filter_map(with_interval).collect();
    slots.sort_by_key(|(interval, _)| interval.start);

    // Both name a slot by its position in `slots`: the busy ones with their ends, the free ones with their sizes.
    let mut busy = BinaryHeap::<Reverse<(usize, usize)>>::new();
    let mut free = BTreeSet::<(u64, usize)>::new();
    let mut count = 0;
    for (position, (interval, slot)) in slots.iter().enumerate() {
        while let Some(&Reverse((_, done))) = busy.peek().filter(|Reverse((end, _))| *end <= interval.start) {
            busy.pop();
            free.insert((slots[done].1.size(ir), done));
        }
        let host = best_fit(&free, slot.size(ir));
        if let Some(host) = host {
            free.remove(&host);
            merge(ir, *slot, slots[host.1].1);
            count += 1;
        }
        busy.push(Reverse((interval.end, host.map_or(position, |(_, host)| host))));
    }
    count
}

/// The smallest of `free` that holds `size` bytes, or else the largest, which has to grow least.
fn best_fit(free: &BTreeSet<(u64, usize)>, size: u64) -> Option<(u64, usize)> {
    let &(found, position) = free.range((size, 0)..).next().or(free.last())?;
    (found == size || found.min(size) >= REGISTER_BYTES).then_some((found, position))
}

fn merge(ir: &mut Body, slot: mem::Alloca, host: mem::Alloca) {
    host.set_size(ir, host.size(ir).max(slot.size(ir)));
    host.set_align(ir, host.align(ir).max(slot.align(ir)));
    let entry = ir.entry().expect("a function with a slot");
    if ir.first_op(entry) != Some(*host) {
        ir.insert(*host, ir.start_of(entry));
    }
    ir.replace_op(*slot, &[host.result(ir)]);
}

struct Liveness {
    positions: Positions,
    position_of: IdMap<Op, usize>,
    dominance: Dominance,
}

impl Liveness {
    fn new(ir: &Body) -> Self {
        let positions = Positions::of(ir);
        let mut position_of = IdMap::default();
        positions.ops(ir).for_each(|(op, position)| position_of[op] = position);
        Self { positions, position_of, dominance: Dominance::new(ir) }
    }

    /// Where the slot with these `users` may hold something that is still wanted.
    fn interval(&self, ir: &Body, mut users: Vec<Op>) -> Option<Range<usize>> {
        users.sort_by_key(|&op| self.position_of[op]);
        let mut marker = None;
        let mut whole: Option<Range<usize>> = None;
        for op in users {
            let block = ir.block_of(op);
            let position = self.position_of[op];
            // Only a marker of the slot itself counts, and not one of a pointer that may be to another.
            let is_marker = ir
                .cast(op)
                .is_some_and(|it: mem::LifetimeStart| ir.def::<mem::Alloca>(it.slot(ir)).is_some());
            let part = if is_marker {
                let part = self.positions.of_definition(block, position);
                marker = Some((block, part.start));
                part
            } else {
                let start = marker.filter(|&(from, _)| self.dominance.dominates(from, block));
                self.positions.of_use(block, position, start.map_or(0, |(_, start)| start))
            };
            whole = Some(
                whole.map_or(part.clone(), |whole| whole.start.min(part.start)..whole.end.max(part.end)),
            );
        }
        whole
    }
}
