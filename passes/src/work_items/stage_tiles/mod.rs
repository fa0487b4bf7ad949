//! Tiling of a launch and its loops through workgroup memory.
//!
//! A workgroup takes a box of work-items, and their loop a *chunk* of iterations at a time. What an access touches in
//! that is a rectangle, a *panel*. The workgroup copies it with neighbouring threads on neighbouring addresses, and
//! each thread then finds its elements in the copy:
//!
//! ```text
//! for (k = 0; k < n; k++)          for (c = 0; c < n; c += 16) {
//!     s += a[y][k] * b[k][x];  =>      copy a[rows][c : c + 16] to A, and b[c : c + 16][columns] to B; barrier
//!                                      for (k = 0; k < 16; k++) s += A[k][y - first row] * B[k][x - first column];
//!                                  }
//! ```
//!
//! That pays where the work-items of a row share a panel, as above, and where each walks along a row of its own.

mod chunks;
mod panels;
mod plan;

use kopt_dialects::{mem, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, Ident, Result, pass};

use self::plan::Planner;
use super::buffers::give_workgroup_memory;
use super::exceptions::may_throw;
use super::geometry::{Geometry, check_independence};
use super::hint_occupancy::hint_resident_workgroups;
use super::profile::Profile;
use super::space::Space;
use super::threads;
use crate::analysis::{Evolution, Loops};
use crate::loops::canonicalize_loops;

/// Passes through workgroup memory what the long loops of a kernel load and store, where work-items share it, or where
/// each walks along a row that lies far from its neighbour's. In the first case, a thread also gets a tile of up to 8
/// by 8 work-items, for `jam-work-items`.
///
/// It expects what `tile-work-items` does, distinct buffers and no exceptions. It takes outermost loops with a
/// constant trip count, and in them the accesses to numbers of 4 or 8 bytes that every iteration makes, at addresses
/// that are affine in the ids and the iteration.
#[pass("stage-tiles", on = Module)]
pub struct StageTiles {
    /// The multiprocessors of the device.
    #[option(default = 132u32)]
    pub multiprocessors: u32,
    /// The least trip count.
    #[option(default = 48u32)]
    pub min_trip_count: u32,
    /// Takes the plan of this rank, modulo their number, whatever its gain; 0 is the best. For tuning and testing.
    pub candidate: Option<usize>,
}

impl Pass for StageTiles {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let may_apply = |body: &Body| !may_throw(body) && check_independence(body).is_ok();
        give_workgroup_memory(module, cx, "panels", 16, may_apply, |ir, cx, name| self.stage(ir, cx, name))
    }
}

impl StageTiles {
    /// Returns the size of the global `name`, if the kernel now uses it.
    fn stage(&self, ir: &mut Body, cx: &PassContext, name: Ident) -> Option<i64> {
        let geometry = Geometry::of(ir)?;
        let kernel = ir.root();
        if cx.analysis::<Loops>(ir).iter().next().is_none() || ir.attr(kernel, target::TUNING).is_some() {
            return None;
        }
        canonicalize_loops(ir, cx).then_some(())?;
        let evolution = cx.analysis::<Evolution>(ir);
        let space = Space::of(ir, &evolution, geometry)?;
        let profile = Profile::of(ir, &evolution, &space);
        let nests = panels::nests(ir, cx, &space, profile.interior, self.min_trip_count.max(2).into());
        let multiprocessors = self.multiprocessors.max(1).into();
        let mut plans = Planner { space: &space, profile: &profile, nests: &nests, multiprocessors }.plans();
        if !plans.is_empty() && !threads::can_idle(ir) {
            let message = "nothing passes through workgroup memory: addresses or branches depend on memory that \
                           the launch writes";
            cx.emit(Diagnostic::remark(ir.loc(kernel), message).with_code(Code::NotOptimized));
            return None;
        }
        let plan = match self.candidate {
            Some(rank) => plans.swap_remove(rank.checked_rem(plans.len())?),
            None => plans.into_iter().next().filter(|best| best.pays)?,
        };
        for staged in &plan.loops {
            for panel in &staged.panels {
                let message =
                    format!("this passes through workgroup memory, {} iterations at a time", staged.chunk);
                cx.emit(Diagnostic::remark(ir.loc(panel.walk.ops[0]), message).with_code(Code::Optimized));
                cx.count("staged panels", 1);
            }
        }
        cx.emit(Diagnostic::remark(ir.loc(kernel), plan.tiling.describe(&space)).with_code(Code::Optimized));

        let panels = plan.loops.iter().flat_map(|staged| &staged.panels);
        let staged: Vec<_> = panels.flat_map(|panel| panel.walk.ops.iter().copied()).collect();
        let threads = threads::deal_out(ir, &space, &plan.tiling, &staged, name);
        plan.loops.iter().for_each(|staged| chunks::strip_mine(ir, staged, &threads));
        if plan.loops.iter().flat_map(|staged| &staged.panels).any(|panel| !panel.walk.is_constant) {
            // Threads now access each other's elements, which `noalias` denies.
            for position in 0..ir.signature(kernel).inputs.len() {
                ir.set_arg_attr(kernel, position, mem::NO_ALIAS, None);
            }
        }
        hint_resident_workgroups(ir, plan.resident_workgroups);
        Some(plan.bytes())
    }
}
