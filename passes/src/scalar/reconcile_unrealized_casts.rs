//! Removes the casts that conversions have left between each other.

use kopt_ir::builtin::UnrealizedConversionCast as Cast;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, IdMap, Op, Result, Values, pass};

/// Replaces each chain of `builtin.unrealized_conversion_cast` that ends in the types it began with
/// by its inputs, and erases the unused casts. The others stay.
#[pass("reconcile-unrealized-casts", on = Bodies, title = "ReconcileUnrealizedCastsPass")]
pub struct ReconcileUnrealizedCasts {}

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let casts: Vec<Op> =
            ir.ops_in_dominance_order().into_iter().filter(|&op| ir.is::<Cast>(op)).collect();
        // In a graph region casts may form a cycle, so a chain leads only through those already seen.
        let mut is_seen = IdMap::<Op, bool>::default();
        for &cast in &casts {
            let wanted = ir.result_types(cast);
            let chain =
                std::iter::successors(Some(cast), |&cast| feeding_cast(ir, cast).filter(|&op| is_seen[op]));
            let fits = |&op: &Op| !wanted.is_empty() && ir.types(ir.operands(op)) == wanted;
            match chain.take(casts.len()).find(fits).map(|op| Values::from_slice(ir.operands(op))) {
                Some(inputs) if inputs.iter().all(|&input| ir.defining_op(input) != Some(cast)) => {
                    ir.replace_op(cast, &inputs)
                }
                _ => is_seen[cast] = true,
            }
        }
        for &cast in casts.iter().rev() {
            if !ir.is_erased(cast) && ir.is_dead(cast) {
                ir.erase(cast);
            }
        }
        Ok(())
    }
}

/// The cast whose results, all and in order, are the inputs of `cast`.
fn feeding_cast(ir: &Body, cast: Op) -> Option<Op> {
    let feeder = *ir.def::<Cast>(*ir.operands(cast).first()?)?;
    ir.results(feeder).iter().eq(ir.operands(cast).iter().copied()).then_some(feeder)
}
