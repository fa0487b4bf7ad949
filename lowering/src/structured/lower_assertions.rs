//! Upstream's assertions become device exceptions.

use kopt_dialects::{cf, debug};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, pass};

/// Replaces each `cf.assert` with a `debug.assert` of the kind `assertion`.
#[pass("lower-assertions", on = Functions)]
pub struct LowerAssertions {}

impl Pass for LowerAssertions {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![cf::Assert::DEF]
    }

    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        for op in ir.find_all::<cf::Assert>() {
            let condition = op.condition(ir);
            let message = op.message(ir);
            debug::Assert::build(&mut Builder::before(ir, op), condition, cx.ident("assertion"), message);
            ir.erase(*op);
        }
        Ok(())
    }
}
