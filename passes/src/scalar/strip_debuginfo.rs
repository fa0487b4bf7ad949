//! Forgets where code came from.

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Loc, Result, Values, pass};

/// Makes the location of every op and block argument unknown. Later messages cannot name source lines.
#[pass("strip-debuginfo", on = Bodies)]
pub struct StripDebugInfo {}

impl Pass for StripDebugInfo {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        for op in ir.walk_op(ir.root()).collect::<Vec<_>>() {
            ir.set_loc(op, Loc::UNKNOWN);
            let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
            for arg in blocks.flat_map(|block| ir.args(block)).copied().collect::<Values>() {
                ir.set_arg_loc(arg, Loc::UNKNOWN);
            }
        }
        Ok(())
    }
}
