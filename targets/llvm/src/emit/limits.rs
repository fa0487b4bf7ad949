//! Refuses the kernels that an assembler would, but with the user's line.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::Target;
use kopt_dialects::{gpu, launch};
use kopt_ir::{Body, Code, Diagnostic, Op, Result, SymbolTable};

use super::Extent;

/// Checks that no kernel of the module `ir` has more than `limit` bytes of workgroup globals.
pub(super) fn check_workgroup_memory(ir: &Body, target: &Target, limit: u64) -> Result<()> {
    if workgroup_bytes(ir, ir.top_level()) <= limit {
        return Ok(());
    }
    let symbols = SymbolTable::of(ir);
    for kernel in gpu::kernels(ir) {
        let bytes = workgroup_bytes(ir, symbols.reachable(ir, [kernel]));
        if bytes > limit {
            let name = launch::source_name(ir, kernel);
            let message = format!(
                "kernel '{name}' needs {bytes} bytes of static workgroup memory, and {target} allows {limit}"
            );
            let error = Diagnostic::error(ir.loc(kernel), message).with_code(Code::MissingFeature);
            return Err(error
                .with_help("a device may allow more dynamic workgroup memory, whose size a launch gives"));
        }
    }
    Ok(())
}

fn workgroup_bytes(ir: &Body, symbols: impl IntoIterator<Item = Op>) -> u64 {
    let mut extent = Extent { size: 0, align: 1 };
    for global in symbols.into_iter().filter_map(|op| ir.cast::<mem::Global>(op)) {
        if global.space(ir) == Space::Workgroup {
            extent.push(ir, global);
        }
    }
    extent.size
}
