//! Runs the scalar optimizations on one function until none of them finds more.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, pass};

use super::combine::{apply_peepholes, combine};
use super::{SimplifyCfg, cse, sccp};
use crate::loops::UnrollLoops;
use crate::memory::Sroa;

/// Repeats `sroa`, `combine`, `sccp`, `cse`, `simplify-cfg` and `unroll-loops` until nothing changes.
///
/// Each opens work for the others: a promoted counter bounds a loop, whose unrolling makes indices
/// constant, which frees an array. Selects take the place of branches and run-time indices only after
/// that, as they would hide constants.
#[pass("clean-up", on = Functions)]
pub(super) struct CleanUp {
    /// Whether to unroll loops.
    #[option(default = true)]
    pub unroll: bool,
}

/// Far more rounds than real code needs. It bounds the time for code that yields a little in each.
const MAX_ROUNDS: usize = 32;

impl Pass for CleanUp {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let unroller = UnrollLoops::default();
        let mut room = unroller.max_growth;
        let mut selects = false;
        let mut is_quiet = false;
        for _ in 0..MAX_ROUNDS {
            let before = ir.version();
            cx.count("rounds", 1);
            if selects { Sroa::default() } else { Sroa { max_choices: 0 } }.promote(ir, cx);
            // After a round without changes, only the steps that now make selects can find anything.
            if !is_quiet {
                sccp::propagate_constants(ir);
                cse::eliminate(ir, &cx.analysis(ir));
                combine(ir, cx);
            }
            SimplifyCfg { selects }.simplify(ir, cx);
            while self.unroll && !is_quiet && unroller.unroll_once(ir, cx, &mut room) {
                apply_peepholes(ir, cx);
            }
            is_quiet = ir.version() == before;
            if is_quiet && std::mem::replace(&mut selects, true) {
                break;
            }
        }
        Ok(())
    }
}
