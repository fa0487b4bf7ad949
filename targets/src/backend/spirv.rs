//! What the targets that take SPIR-V have in common.

use kopt_dialects::target::{Feature, Features, Target};
use kopt_ir::{Body, Diagnostic, Loc, Result};
use kopt_launch::{Data, Program};

use super::{Chip, Emitter};
use crate::{Emit, TargetOptions};

/// Their only "chip", which has no name. A module needs only those of the `features` that it uses.
pub(super) fn any_device(
    name: &str,
    features: &[Feature],
    subgroup_sizes: &'static [u32],
) -> Result<Chip, String> {
    if !name.is_empty() {
        return Err("it has none: describe the device with --features".to_owned());
    }
    Ok(Chip { features: Features::of(features), subgroup_sizes })
}

/// The emitter of SPIR-V, in the model that the [`Arch`](kopt_dialects::target::Arch) of the target takes.
pub struct Spirv;

fn generate(module: &Body, options: &TargetOptions) -> Result<kopt_spirv::Output> {
    kopt_spirv::emit(module, kopt_spirv::Options { line_tables: options.line_tables })
}

impl Emitter for Spirv {
    fn uses_llvm(&self) -> bool {
        false
    }

    fn emit(&self, module: &Body, target: &Target, options: &TargetOptions, emit: Emit) -> Result<Vec<u8>> {
        match emit {
            Emit::Code | Emit::Bundle => Ok(generate(module, options)?.bytes()),
            Emit::Asm => Ok(generate(module, options)?.assembly().into_bytes()),
            Emit::Llvm | Emit::Bitcode => Err(Diagnostic::error(
                Loc::UNKNOWN,
                format!("the target {target} does not go through LLVM, so there is no LLVM module"),
            )),
        }
    }

    fn complete(
        &self,
        module: &Body,
        _: &Target,
        options: &TargetOptions,
        program: &mut Program,
    ) -> Result<()> {
        let output = generate(module, options)?;
        program.code = output.bytes();
        if !output.features.contains(&Feature::Subgroups) {
            program.subgroup_size = None;
        }
        program.features = output.features.iter().map(|feature| feature.keyword().to_owned()).collect();
        program.data = output.data.map(|data| Data::new(data.bytes, data.relocations));
        Ok(())
    }
}
