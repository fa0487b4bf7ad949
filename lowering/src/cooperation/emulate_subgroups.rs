//! Subgroups for a device whose own are of another size, lack an op, or do not exist.

use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{gpu, launch, subgroup};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Code, Diagnostic, Op, Result, SymbolTable, Type, pass};

use super::items::{MAX_ITEMS, Subgroups, most_items};
use super::{exchange, is_subgroup_op, may_be_missed, scheduler, uses_subgroups};

/// Replaces subgroup ops and ids by workgroup memory and barriers, in each function whose subgroups the device cannot
/// give: it lacks their size, or one of the ops.
///
/// Where only part of a workgroup may reach such an op, the kernel becomes a loop around one barrier. Expects inlined
/// kernels after `lower-collectives`. Leaves stack slots for `mem2reg`.
#[pass("emulate-subgroups", on = Module)]
pub struct EmulateSubgroups {}

impl Pass for EmulateSubgroups {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let target = Target::of(module, cx)?;
        let mut functions = module.functions();
        functions
            .retain(|&op| module.body(op).is_some_and(|ir| uses_subgroups(ir) && !is_native(ir, &target)));
        emulate(module, cx, &functions)
    }
}

/// Whether the device's own subgroups can run the function `ir`.
fn is_native(ir: &Body, target: &Target) -> bool {
    let has_instruction = |op| match ir.cast::<subgroup::Vote>(op) {
        Some(vote) if vote.members(ir).is_none() && target.has(Feature::SubgroupVote) => true,
        Some(_) => target.has(Feature::SubgroupBallot),
        None if ir.is::<subgroup::Ballot>(op) => target.has(Feature::SubgroupBallot),
        None => !ir.is::<subgroup::Shuffle>(op) || target.has(Feature::SubgroupShuffle),
    };
    target.has_native_subgroups() && ir.walk().all(has_instruction)
}

/// Leaves `functions` no subgroup op or id.
pub(crate) fn emulate(module: &mut Body, cx: &PassContext, functions: &[Op]) -> Result<()> {
    if functions.is_empty() {
        return Ok(());
    }
    let subgroups = Subgroups::of(module, cx);
    let mut symbols = SymbolTable::of(module);
    for &function in functions {
        let ir = module.body(function).expect("a function with a body");
        let first = ir.walk().find(|&op| is_subgroup_op(ir, op));
        if let Some(op) = first {
            if !gpu::is_kernel(module, function) {
                let message = format!(
                    "a subgroup size of {} has to be emulated here, which is impossible in a function that is \
                     recursive or called through a pointer",
                    subgroups.lanes
                );
                return Err(Diagnostic::error(ir.loc(op), message).with_code(Code::MissingFeature));
            }
            // Some devices take more work-items than there is memory for.
            if most_items(ir) == MAX_ITEMS {
                let most = Attr::int(module, Type::I32, MAX_ITEMS as i64);
                module.set_attr(function, launch::MAX_BLOCK_ITEMS, most);
            }
        }
        module.set_attr(function, launch::SUBGROUP_SIZE, None);
        let is_divergent = module.body(function).is_some_and(|ir| may_be_missed(ir, is_subgroup_op));
        exchange::expand(module, &mut symbols, function, subgroups)?;
        if is_divergent {
            scheduler::schedule(module, &mut symbols, function, Some(subgroups))?;
        } else {
            module.edit_body(function, |ir, _| scheduler::widen_barriers(ir));
        }
        cx.count("num-emulated", 1);
    }
    Ok(())
}
