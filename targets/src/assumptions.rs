//! What a specialized kernel takes for granted. It is kept on the kernel, so that it reaches the runner
//! by whatever way the IR does.

use kopt_abi::find_kernel;
use kopt_dialects::gpu;
use kopt_ir::pass::Pipeline;
use kopt_ir::{Attr, Body, Diagnostic, Loc, Result};
use kopt_launch::{Assumptions, Kernel, Launch, LaunchFile};

use crate::specialize::specializations;

/// The string attribute of a kernel that holds its [`Assumptions`] as JSON.
const KEY: &str = "launch.assumptions";

/// Ties the kernels of the flat `module` to the launches of `file`, and gives the passes that tell the
/// optimizer so. A kernel that the file does not launch may then not be launched at all.
///
/// If the module `is_selection` of a program's kernels, the file may launch others too.
pub fn assume_launches(module: &mut Body, file: &LaunchFile, is_selection: bool) -> Result<Pipeline> {
    assume(module, |kernels| {
        let present: Vec<_> = kernels.iter().collect();
        let is_present = |launch: &Launch| find_kernel(&launch.kernel, &present).is_ok();
        // A file that launches none of them is a mistake, which `assumptions` reports.
        if !is_selection || file.launches.iter().all(is_present) || !file.launches.iter().any(is_present) {
            return file.assumptions(kernels);
        }
        let mut selected = file.clone();
        selected.launches.retain(is_present);
        selected.assumptions(kernels)
    })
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
