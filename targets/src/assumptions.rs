//! What a specialized kernel takes for granted. It is kept on the kernel, so that it reaches the runner
//! by whatever way the IR does.

use kopt_dialects::gpu;
use kopt_ir::pass::Pipeline;
use kopt_ir::{Attr, Body, Diagnostic, Loc, Result};
use kopt_launch::{Assumptions, Kernel, LaunchFile};

use crate::specialize::specializations;

/// The string attribute of a kernel that holds its [`Assumptions`] as JSON.
const KEY: &str = "launch.assumptions";

/// Ties the kernels of the flat `module` to the launches of `file`, and gives the passes that tell the
/// optimizer so. A kernel that the file does not launch may then not be launched at all.
pub fn assume_launches(module: &mut Body, file: &LaunchFile) -> Result<Pipeline> {
    assume(module, |kernels| file.assumptions(kernels))
}

/// The same, with the assumptions that `of` gives for each of the kernels.
pub fn assume(
    module: &mut Body,
    of: impl FnOnce(&[Kernel]) -> kopt_launch::Result<Vec<Option<Assumptions>>>,
) -> Result<Pipeline> {
    let mut kernels = kopt_describe::describe(module)?.kernels;
    let assumptions = of(&kernels).map_err(|error| Diagnostic::error(Loc::UNKNOWN, error.message))?;
    for ((kernel, assumptions), op) in kernels.iter_mut().zip(assumptions).zip(gpu::kernels(module)) {
        let text = serde_json::to_string(&assumptions.clone().unwrap_or_default()).expect("plain data");
        module.set_attr(op, KEY, Attr::string(module, &text));
        kernel.assumptions = assumptions;
    }
    Ok(specializations(&kernels))
}

/// Fills in the assumptions of `kernels`, which describe those of the flat `module`.
pub(crate) fn read(module: &Body, kernels: &mut [Kernel]) -> Result<()> {
    for (kernel, op) in kernels.iter_mut().zip(gpu::kernels(module)) {
        let parsed =
            module.attr(op, KEY).map(|text| serde_json::from_str(text.as_str(module).unwrap_or_default()));
        kernel.assumptions = parsed
            .transpose()
            .map_err(|error| module.error(op, format_args!("has a damaged '{KEY}': {error}")))?;
    }
    Ok(())
}
