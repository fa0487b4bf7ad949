//! Tells `ptxas` where it need not save registers.
//!
//! Left alone, it keeps as many threads resident as it can, and gives each so few registers that its loads go out
//! one after another. That is for nothing where the launch has no more threads to make resident. It does harm where
//! each thread walks through cache lines of its own: too many of those evict each other's lines before they are used up.

use kopt_dialects::{launch, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Code, Diagnostic, Result, pass};

use super::cost::{LINE_BYTES, RESIDENT_THREADS};
use super::geometry::{Geometry, check_independence, launched_items};
use super::profile::{Profile, Stream};
use super::space::Space;
use super::tiling::divide_up;
use crate::analysis::{Evolution, Loops};

/// Lets a specialized CUDA kernel with loops have more registers, if its launch is small or its loops would thrash
/// the cache.
///
/// It leaves kernels that `tile-work-items` could not take, and those that have such hints already.
#[pass("hint-occupancy", on = Functions)]
pub struct HintOccupancy {
    /// The multiprocessors of the device.
    #[option(default = 132u32)]
    pub multiprocessors: u32,
}

/// The threads of a multiprocessor whose cache holds a few lines for each.
const THREADS_THAT_FIT_THE_CACHE: i64 = 512;

impl Pass for HintOccupancy {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let kernel = ir.root();
        let Some(threads) = launched_items(ir) else { return Ok(()) };
        let has_loops = cx.analysis::<Loops>(ir).iter().next().is_some();
        if !has_loops || ir.attr(kernel, target::TUNING).is_some() || check_independence(ir).is_err() {
            return Ok(());
        }
        let mut resident = divide_up(threads as i64, self.multiprocessors.max(1).into());
        if thrashes(ir, cx) == Some(true) {
            resident = resident.min(THREADS_THAT_FIT_THE_CACHE);
        }
        let items = Geometry::of(ir).map(|geometry| geometry.block_items());
        let items = items.or_else(|| ir.attr(kernel, launch::MAX_BLOCK_ITEMS)?.as_i64(ir));
        if let Some(items) = items.filter(|&items| items > 0 && resident <= RESIDENT_THREADS / 2) {
            hint_resident_workgroups(ir, divide_up(resident, items));
            let message =
                format!("the registers of a multiprocessor are shared among only {resident} threads");
            cx.emit(Diagnostic::remark(ir.loc(kernel), message).with_code(Code::Optimized));
        }
        Ok(())
    }
}

/// Says how many `workgroups` of the kernel a multiprocessor should have registers for.
pub(super) fn hint_resident_workgroups(ir: &mut Body, workgroups: i64) {
    let workgroups = Attr::string(ir, &workgroups.to_string());
    ir.set_attr(ir.root(), target::TUNING, Attr::dict_with(ir, None, "nvvm.minctasm", Some(workgroups)));
}

/// Whether neighbouring work-items of the kernel walk through different cache lines.
fn thrashes(ir: &Body, cx: &PassContext) -> Option<bool> {
    let geometry = Geometry::of(ir)?;
    let evolution = cx.analysis::<Evolution>(ir);
    let profile = Profile::of(ir, &evolution, &Space::of(ir, &evolution, geometry)?);
    let is_apart =
        |stream: &Stream| stream.scattered & 1 != 0 || stream.strides[0].unsigned_abs() >= LINE_BYTES as u64;
    Some(profile.streams.iter().any(|stream| stream.is_sequential && is_apart(stream)))
}
