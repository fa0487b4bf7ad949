//! Asks for more unrolling than a GPU's code generator would choose, where the trip count is known.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Effects, Op, Result, Type, pass};

use crate::analysis::{CountedLoop, Loops, Ranges};

/// Marks small innermost loops with a known trip count to be unrolled by a divisor of it.
/// One that loads from global memory and stores there is marked to be interleaved instead, which puts
/// the loads of several iterations before their stores, so that more are under way at once.
///
/// It expects `cf` control flow. It leaves loops that have a hint already, and those with
/// barriers, atomics or calls, across which no load would move.
#[pass("hint-unrolling", on = Functions)]
pub struct HintUnrolling {
    /// The most ops that the iterations of an unrolled loop may have together.
    #[option(default = 512u64)]
    pub threshold: u64,
    /// The most iterations to unroll.
    #[option(default = 16u64)]
    pub max_unroll: u64,
    /// The most iterations to interleave; a power of two.
    #[option(default = 8u64)]
    pub max_interleave: u64,
}

impl Pass for HintUnrolling {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let loops = cx.analysis::<Loops>(ir);
        if loops.iter().next().is_none() {
            return Ok(());
        }
        let ranges = cx.analysis::<Ranges>(ir);
        for id in loops.innermost() {
            let Some((counted, trip_count)) = CountedLoop::constant(ir, &ranges, id) else { continue };
            let back = ir.edge_op(counted.back);
            let ops = loops.ops(ir, id);
            if ir.attr(back, target::UNROLL).is_some()
                || ops.iter().any(|&op| ir.own_effects(op).contains(Effects::OTHER))
            {
                continue;
            }
            let is_stream = is_stream(ir, &ops);
            let most = (self.threshold / ops.len() as u64).min(if is_stream {
                self.max_interleave
            } else {
                self.max_unroll
            });
            let fits =
                |&count: &u64| trip_count.is_multiple_of(count) && (count.is_power_of_two() || !is_stream);
            let Some(count) = (2..=most.min(trip_count)).rfind(fits) else { continue };
            let number = |ir: &Body, number: u64| Attr::int(ir, Type::I64, number as i64);
            ir.set_attr(back, target::UNROLL, number(ir, if is_stream { 1 } else { count }));
            if is_stream {
                ir.set_attr(back, target::INTERLEAVE, number(ir, count));
            }
        }
        Ok(())
    }
}

/// Whether `ops` load from global memory and store there.
fn is_stream(ir: &Body, ops: &[Op]) -> bool {
    let is_global = |pointer| Space::of(ir, pointer) == Some(Space::Global);
    ops.iter().any(|&op| ir.cast::<mem::Load>(op).is_some_and(|load| is_global(load.ptr(ir))))
        && ops.iter().any(|&op| ir.cast::<mem::Store>(op).is_some_and(|store| is_global(store.ptr(ir))))
}
