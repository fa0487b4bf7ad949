//! The last resort for the [exit tests](super::exit_tests) that `ptxas` gets wrong: a loop that is not unrolled is right.

use kopt_dialects::target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Result, Type, pass};
use kopt_passes::analysis::{Loops, Ranges};

use super::exit_tests::ExitTest;

/// Forbids unrolling a loop whose induction variable may start more than half its signed range from its end, or may
/// wrap around before it gets there.
///
/// `replace-signed-exits` leaves few of these. It expects `cf` control flow.
#[pass("keep-wide-loops-rolled", on = Functions)]
pub struct KeepWideLoopsRolled {
    /// Loops that would take more iterations to cover half the range are left alone.
    pub max_rounds: Option<u64>,
}

impl Pass for KeepWideLoopsRolled {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let loops = cx.analysis::<Loops>(ir);
        let is_exposed = |test: &&ExitTest| {
            let reach =
                test.step(ir).zip(self.max_rounds).map(|(step, most)| step.abs().saturating_mul(most.into()));
            let ranges = cx.analysis::<Ranges>(ir);
            reach.is_none_or(|reach| reach > test.whole(ir).max)
                && (test.may_overflow(ir, &loops, &ranges) || test.may_wrap(ir, &ranges))
        };
        let tests = ExitTest::all(ir, &loops);
        let back_edges: Vec<_> =
            tests.iter().filter(is_exposed).flat_map(|test| loops.back_edges(ir, test.id)).collect();
        for back in back_edges {
            ir.set_attr(ir.edge_op(back), target::UNROLL, Attr::int(ir, Type::I64, 1));
        }
        Ok(())
    }
}
