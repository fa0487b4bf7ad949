//! Runs the scalar optimizations on one function until none of them finds more.

use kopt_ir::pass::{Pass, PassContext, Pipeline};
use kopt_ir::{Body, Result, pass, pipeline};

use super::{Combine, Cse, InlineByCost, Sccp, SimplifyCfg, SymbolDce};
use crate::loops::UnrollLoops;
use crate::memory::{Mem2Reg, Sroa};

/// Repeats `sroa`, `sccp`, `cse`, `combine`, `simplify-cfg` and `unroll-loops` until nothing changes.
///
/// Each opens work for the others: a promoted induction variable bounds a loop, whose unrolling makes indices
/// constant, which frees an array. Selects take the place of branches and run-time indices only after
/// that, as they would hide constants.
#[pass("clean-up", on = Functions)]
pub struct CleanUp {
    /// Whether to unroll loops.
    #[option(default = true)]
    pub unroll: bool,
}

impl CleanUp {
    fn pipeline(&self) -> Pipeline {
        let without_selects = pipeline![
            Sroa { max_choices: 0 },
            Sccp { renew_constants: false },
            Cse {},
            Combine {},
            SimplifyCfg { selects: false },
            self.unroll.then(UnrollLoops::default),
        ];
        pipeline![without_selects.repeat(), Sroa::default(), SimplifyCfg::default()].repeat()
    }
}

impl Pass for CleanUp {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        cx.run_pipeline(&self.pipeline(), ir)
    }

    fn steps(&self) -> Option<Pipeline> {
        Some(self.pipeline())
    }
}

/// Inlines, and cleans up what front ends leave.
pub fn optimize() -> Pipeline {
    pipeline![Mem2Reg::default(), InlineByCost::default(), CleanUp::default(), SymbolDce {}]
}
