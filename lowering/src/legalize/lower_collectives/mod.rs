//! The pass `lower-collectives`.

mod reduce;
mod shuffle;

use kopt_dialects::target::Feature;
use kopt_dialects::{gpu, subgroup};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Traits, Values, pass};

use super::driver::{expand_ops, require};
use super::emit::one;
use super::routines::{Routines, legalize_functions};

/// Expresses the reductions, shuffles, rotations and broadcasts of the `gpu` dialect by `subgroup` ops, barriers
/// and workgroup memory, and leaves only the `subgroup` ops that the target has; a shuffle moves an `i32`.
///
/// `gpu.all_reduce` works on every target. The others are refused where the target has no subgroup ops. It expects
/// control flow as blocks, and runs before exceptions are lowered, since it adds barriers.
#[pass("lower-collectives", on = Module, inexact)]
pub struct LowerCollectives {}

impl Pass for LowerCollectives {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        legalize_functions(module, cx, |ir, routines| expand_ops(ir, |b, op| lower(b, op, routines)))
    }
}

fn lower(b: &mut Builder, op: Op, routines: &mut Routines) -> Result<Option<Values>> {
    let target = routines.target;
    if !b.has(op, Traits::CONVERGENT) {
        return Ok(None);
    }
    if let Some(reduction) = b.cast::<gpu::AllReduce>(op) {
        return Ok(Some(one(reduce::over_workgroup(b, reduction, routines))));
    }
    let needs: &[Feature] = match op {
        _ if b.is::<gpu::SubgroupReduce>(op) || b.is::<gpu::SubgroupBroadcast>(op) => {
            &[Feature::SubgroupShuffle, Feature::SubgroupBallot]
        }
        _ if b.is::<gpu::Shuffle>(op) || b.is::<gpu::Rotate>(op) || b.is::<subgroup::Shuffle>(op) => {
            &[Feature::SubgroupShuffle]
        }
        _ if b.is::<subgroup::Vote>(op) && target.has(Feature::SubgroupVote) => &[],
        _ if b.is::<subgroup::Vote>(op) || b.is::<subgroup::Ballot>(op) => &[Feature::SubgroupBallot],
        _ if b.is::<subgroup::Barrier>(op) => &[],
        _ => return Ok(None),
    };
    [Feature::Subgroups].iter().chain(needs).try_for_each(|&feature| require(b, op, target, feature))?;
    match b.cast::<gpu::SubgroupReduce>(op) {
        Some(reduction) => Ok(Some(one(reduce::over_subgroup(b, reduction, target)?))),
        None => shuffle::lower(b, op, target),
    }
}
