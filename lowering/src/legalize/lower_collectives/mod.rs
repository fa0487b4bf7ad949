//! The pass `lower-collectives`.

mod reduce;
mod shuffle;

use kopt_dialects::gpu;
use kopt_dialects::target::Target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Op, Result, Traits, Values, pass};
use kopt_passes::analysis::Uniformity;

use super::driver::{expand_ops, refuse};
use super::emit::one;
use super::routines::{Routines, legalize_functions};
use crate::cooperation::uses_subgroups;

/// Expresses the reductions, shuffles, rotations and broadcasts of the `gpu` dialect by `subgroup` ops, barriers
/// and workgroup memory. It prefers the `subgroup` ops that the target has, and leaves only shuffles of `i32`.
///
/// If the target leaves the subgroup size open, it chooses one that is wide enough for every op. It expects control
/// flow as blocks, and runs before exceptions are lowered, since it adds barriers.
#[pass("lower-collectives", on = Module, inexact)]
pub struct LowerCollectives {}

/// Subgroups of an unknown size are taken to have at least so many lanes.
const FEWEST_LANES: u64 = 4;

impl Pass for LowerCollectives {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use gpu::*;
        kopt_ir::ops![AllReduce, Yield, SubgroupReduce, Shuffle, Rotate, SubgroupBroadcast].to_vec()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let mut target = Target::of(module, cx)?;
        if let (None, Some(size)) = (target.subgroup_size, choose_size(module, &target)) {
            target.subgroup_size = Some(size);
            target.attach(module);
        }
        legalize_functions(module, cx, |ir, routines| {
            mark_uniform_reductions(ir);
            expand_ops(ir, |b, op| lower(b, op, routines))
        })
    }
}

/// Marks the subgroup reductions of a kernel that its whole workgroup reaches together, which then need no ballot.
fn mark_uniform_reductions(ir: &mut Body) {
    let mut reductions = ir.find_all::<gpu::SubgroupReduce>();
    reductions.retain(|reduction| !reduction.uniform(ir));
    if reductions.is_empty() || !gpu::is_kernel(ir, ir.root()) {
        return;
    }
    let uniformity = Uniformity::new(ir);
    reductions.retain(|reduction| uniformity.is_uniform_block(ir.block_of(**reduction)));
    reductions.into_iter().for_each(|reduction| reduction.set_uniform(ir, true));
}

/// A subgroup size for the kernels of `module`, unless they have no use for one or can take the device's as it comes.
fn choose_size(module: &Body, target: &Target) -> Option<u32> {
    let lanes_in = |ir: &Body| {
        let widest =
            ir.walk().filter_map(|op| lanes_needed(ir, op)).max().max(has_open_width(ir).then_some(32));
        widest.or_else(|| uses_subgroups(ir).then_some(1))
    };
    let lanes = module.bodies().filter_map(|(_, ir)| lanes_in(ir)).max()?;
    let sizes = &target.native_subgroup_sizes;
    let emulated = if lanes > 32 { 64 } else { 32 };
    if !target.has_native_subgroups() {
        Some(emulated)
    } else if sizes.is_empty() && lanes <= FEWEST_LANES {
        None
    } else {
        Some(sizes.iter().copied().find(|&size| u64::from(size) >= lanes).unwrap_or(emulated))
    }
}

/// Whether `ir` shuffles among a number of lanes that is known only at run time, without asking how many there are. It
/// then counts on the 32 that the other targets have.
fn has_open_width(ir: &Body) -> bool {
    ir.find_all::<gpu::Shuffle>().into_iter().any(|shuffle| ir.constant(shuffle.width(ir)).is_none())
        && ir.find_all::<gpu::SubgroupSize>().is_empty()
}

/// The lanes that a subgroup must have for `op`, if that is a subgroup op of the `gpu` dialect.
fn lanes_needed(ir: &Body, op: Op) -> Option<u64> {
    if let Some(shuffle) = ir.cast::<gpu::Shuffle>(op) {
        Some(ir.const_u64(shuffle.width(ir)).unwrap_or(1))
    } else if let Some(rotate) = ir.cast::<gpu::Rotate>(op) {
        Some(rotate.width(ir).into())
    } else if let Some(reduction) = ir.cast::<gpu::SubgroupReduce>(op) {
        let stride = u64::from(reduction.cluster_stride(ir).unwrap_or(1));
        Some(reduction.cluster_size(ir).map_or(1, |size| u64::from(size) * stride))
    } else {
        ir.is::<gpu::SubgroupBroadcast>(op).then_some(1)
    }
}

fn lower(b: &mut Builder, op: Op, routines: &mut Routines) -> Result<Option<Values>> {
    let target = routines.target;
    if !b.has(op, Traits::CONVERGENT) {
        return Ok(None);
    }
    if let (Some(lanes), Some(size)) = (lanes_needed(b, op), target.subgroup_size)
        && lanes > size.into()
    {
        let reason = format!("it needs subgroups of {lanes} lanes, and the target's have {size}");
        return Err(refuse(b, op, target, reason).with_code(Code::MissingFeature));
    }
    Ok(if let Some(reduction) = b.cast::<gpu::AllReduce>(op) {
        Some(one(reduce::over_workgroup(b, reduction, routines)))
    } else if let Some(reduction) = b.cast::<gpu::SubgroupReduce>(op) {
        Some(one(reduce::over_subgroup(b, reduction, target)))
    } else {
        shuffle::lower(b, op, target)
    })
}
