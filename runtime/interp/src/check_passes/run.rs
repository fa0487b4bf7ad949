//! One run of the launches, on a module as it stands between two passes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use kopt_dialects::target::Target;
use kopt_ir::{Body, builtin};
use kopt_launch::{Device, Error, LaunchFile, Program, Run, RunOptions};

use super::observed::Observed;
use crate::Options;
use crate::device::Interpreter;

/// Runs the launches of `file` on `module`.
pub(super) fn observe(module: &Body, file: &LaunchFile, heap_size: u64, options: Options) -> Observed {
    let interpreter = Interpreter::new(options);
    let mut subgroup_sizes = BTreeMap::new();
    let mut output = Vec::new();
    let mut undefined = Vec::new();
    let mut launch = || {
        let programs = units(module).into_iter().map(|unit| program(unit, heap_size));
        let programs = programs.collect::<Result<Vec<_>, _>>()?;
        for program in &programs {
            let size = |kernel: &kopt_abi::Kernel| {
                (kernel.name.clone(), kernel.subgroup_size.or(program.subgroup_size))
            };
            subgroup_sizes.extend(program.kernels.iter().map(size));
        }
        let loaded = Device::new(interpreter.clone()).load(programs)?;
        let mut run = Run::new(loaded, Cow::Borrowed(file), &RunOptions::default())?;
        run.launch(&mut output)?;
        undefined.extend(run.memory().iter().map(|memory| interpreter.undefined_bits(memory.address())));
        run.read()
    };
    let result = launch();
    Observed { subgroup_sizes, result, undefined, output }
}

/// The pieces that are compiled apart, each with its own exception sites and print formats. When there are several,
/// the passes see them side by side in one module.
fn units(module: &Body) -> Vec<&Body> {
    let unit =
        |op| module.cast::<builtin::Module>(op)?.sym_name(module).is_none().then(|| module.body(op))?;
    module.top_level().map(unit).collect::<Option<_>>().unwrap_or_else(|| vec![module])
}

fn program(unit: &Body, heap_size: u64) -> Result<Program, Error> {
    let mut program = crate::program(unit.clone()).map_err(|error| Error::refused(&error.message))?;
    program.heap_size = heap_size;
    program.subgroup_size = Target::of_module(unit).ok().and_then(|target| target.subgroup_size);
    Ok(program)
}
