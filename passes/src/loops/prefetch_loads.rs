//! Software pipelining of loads: each iteration starts those of the next one.
//!
//! ```text
//! do s += a[k]; while (++k < n);   =>   x = a[k]; do { y = a[k + 1 < n ? k + 1 : k]; s += x; x = y; } while (++k < n);
//! ```
//!
//! The last iteration repeats its own loads, so no address is touched that the loop did not touch before.
//! A GPU hides latency by running other work-items meanwhile, so this pays only in a launch that has too few.

use kopt_dialects::Build;
use kopt_dialects::mem::Space;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Diagnostic, Effects, IdMap, Mapping, Op, Result, Traits, Value, pass};

use super::canonicalize_loops;
use super::cloning::rematerialize;
use super::unroll_into_registers::only_accesses;
use crate::analysis::{CountedLoop, InductionVariable, Location, LoopId, Loops, Ranges};
use crate::work_items::launched_items;

/// Starts the loads of a loop one iteration ahead, in kernels that are launched with few work-items.
///
/// It expects `cf` control flow and launch facts. It takes loops of one block with a constant trip count that only
/// read, and in them the loads from global memory whose addresses follow from induction variables.
#[pass("prefetch-loads", on = Functions)]
pub struct PrefetchLoads {
    /// The most work-items of a launch.
    #[option(default = 65536u64)]
    pub max_items: u64,
    /// The most bytes that are under way for the next iteration.
    #[option(default = 256u64)]
    pub max_bytes: u64,
    /// The least trip count.
    #[option(default = 8u64)]
    pub min_trip_count: u64,
}

impl Pass for PrefetchLoads {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if launched_items(ir).is_none_or(|items| items > self.max_items) || !canonicalize_loops(ir, cx) {
            return Ok(());
        }
        let ranges = cx.analysis::<Ranges>(ir);
        let plans: Vec<_> = ranges.loops().innermost().filter_map(|id| self.plan(ir, &ranges, id)).collect();
        for (counted, loads) in plans {
            let message = "the loads of this loop start one iteration ahead";
            cx.emit(Diagnostic::remark(ir.loc(*counted.test), message).with_code(Code::Optimized));
            cx.count("prefetched loads", loads.len());
            prefetch(ir, ranges.loops(), &counted, &loads);
        }
        Ok(())
    }
}

impl PrefetchLoads {
    fn plan(&self, ir: &Body, ranges: &Ranges, id: LoopId) -> Option<(CountedLoop, Vec<Op>)> {
        let loops = ranges.loops();
        let (counted, trip_count) = CountedLoop::constant(ir, ranges, id)?;
        let ops = loops.ops(ir, id);
        if trip_count < self.min_trip_count
            || loops.blocks(id).len() > 1
            || !only_accesses(ir, &ops, Space::Global, Effects::READ)
        {
            return None;
        }
        let mut is_foreseeable = IdMap::<Value, bool>::default();
        InductionVariable::along(ir, counted.back).for_each(|variable| is_foreseeable[variable.value] = true);
        let mut room = self.max_bytes;
        let mut loads = Vec::new();
        for op in ops {
            if !ir.operands(op).iter().all(|&it| is_foreseeable[it] || loops.is_invariant(ir, id, it)) {
                continue;
            } else if ir.has(op, Traits::NO_EFFECT) {
                ir.results(op).iter().for_each(|result| is_foreseeable[result] = true);
            } else if let Some((location, _)) = Location::of_plain_access(ir, op)
                && location.address.space == Space::Global
                && let Some(left) = room.checked_sub(location.size?)
            {
                room = left;
                loads.push(op);
            }
        }
        (!loads.is_empty()).then_some((counted, loads))
    }
}

fn prefetch(ir: &mut Body, loops: &Loops, counted: &CountedLoop, loads: &[Op]) {
    let header = loops.header(counted.id);
    let variables: Vec<_> = InductionVariable::along(ir, counted.back).collect();
    let is_at_hand =
        |ir: &Body, value| loops.is_invariant(ir, counted.id, value) || ir.defining_op(value).is_none();

    let mut b = Builder::before(ir, ir.first_op(header).expect("a terminator"));
    let mut current = Mapping::default();
    let test = counted.test.result(&b);
    let test = rematerialize(&mut b, test, &mut current, is_at_hand);
    let mut first = Mapping::default();
    let mut ahead = Mapping::default();
    for variable in variables {
        let next = rematerialize(&mut b, variable.next, &mut current, is_at_hand);
        let [on_true, on_false] =
            if b.edge_position(counted.stay) == 0 { [next, variable.value] } else { [variable.value, next] };
        ahead.values.insert(variable.value, b.select(test, on_true, on_false));
        first.values.insert(variable.value, b.edge_args(counted.entry)[variable.position]);
    }
    let top = b.point;
    let preheader = kopt_ir::Point::Before(ir.edge_op(counted.entry));
    for (edge, point, mut map) in [(counted.entry, preheader, first), (counted.back, top, ahead)] {
        let mut b = Builder::new(ir, point, ir.loc(*counted.test));
        let mut passed = b.edge_args(edge).to_vec();
        for &load in loads {
            let result = b.result(load);
            passed.push(rematerialize(&mut b, result, &mut map, is_at_hand));
        }
        ir.set_edge_args(edge, &passed);
    }
    for &load in loads {
        let arg = ir.add_arg(header, ir.ty(ir.result(load)), ir.loc(load));
        ir.replace_op(load, &[arg]);
    }
}
