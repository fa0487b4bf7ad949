//! What a build without upstream MLIR says.

use kopt_ir::{Body, Context, Diagnostic, Loc, Result};

/// What to do about input that needs upstream MLIR.
pub const ADVICE: &str =
    "upstream MLIR's dialects, passes and bytecode need a kopt that is built with the cargo feature 'mlir'";

/// Would read MLIR text or bytecode with upstream's parser.
pub fn read(_cx: &Context, name: &str, _bytes: &[u8], _allow_unregistered: bool) -> Result<Body> {
    Err(Diagnostic::error(Loc::UNKNOWN, format!("{name} can only be read by upstream MLIR"))
        .with_help(ADVICE))
}

pub(crate) fn run(module: &Body, _pipeline: &str, _warn: &mut dyn FnMut(Diagnostic)) -> Result<Body> {
    Err(Diagnostic::error(module.loc(module.root()), "'run-upstream' cannot run in this build")
        .with_help(ADVICE))
}
