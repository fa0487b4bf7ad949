//! NVIDIA's three spellings of one instruction set: inline PTX, the `llvm.nvvm.*` intrinsics, and libdevice.
//!
//! [`instructions`] has the meaning of each PTX instruction, once. An intrinsic is another name for one of those,
//! and most of libdevice is another name for an intrinsic or for a function of the shared math library.
//!
//! For `cuda`, an instruction is raised only if it is *plain*: its portable form is what the passes understand,
//! and compiles back to the same code. The rest stay as they are written, and so cost nothing.

mod assembly;
mod grid;
mod instructions;
mod intrinsics;
mod libdevice;

use kopt_dialects::Build;
use kopt_dialects::mem::linkage;
use kopt_dialects::target::Arch;
use kopt_ir::Type;

use crate::Arg::Ptr;
use crate::{Call, Language, Rule};

pub(crate) static LANGUAGE: Language =
    Language::new(lookup).with_intrinsics(PREFIX, Arch::Cuda).with_assembly(assembly::lookup);

const PREFIX: &str = "llvm.nvvm.";

fn lookup(name: &str) -> Option<Rule> {
    match name.strip_prefix(PREFIX) {
        Some("reflect") => Some(reflect()),
        Some(name) => intrinsics::lookup(name),
        None if name == "__nvvm_reflect" => Some(reflect()),
        None if name.starts_with("cudaCG") => grid::lookup(name),
        None => libdevice::lookup(name.strip_prefix("__nv_")?),
    }
}

/// How libdevice asks how it is compiled: with exact division and roots, and flushing to zero if the module says so.
fn reflect() -> Rule {
    Rule::new([Ptr], |c, [question]| {
        let answer = match &c.string_at(question)?[..] {
            b"__CUDA_PREC_DIV" | b"__CUDA_PREC_SQRT" => 1,
            b"__CUDA_FTZ" => library_flushes(c).into(),
            b"__CUDA_ARCH" => 10 * chip(c).unwrap_or(70),
            _ => 0,
        };
        Some(c.int(Type::I32, answer.into()))
    })
}

/// Whether the module asks libdevice to take subnormal `f32` numbers for zero.
fn library_flushes(c: &Call) -> bool {
    linkage::flag(c.scope.module, "nvvm-reflect-ftz").is_some_and(|flag| flag != 0)
}

/// The number of the chip, such as 90, if the target is `cuda`.
fn chip(c: &Call) -> Option<u32> {
    let target = c.target.filter(|target| target.arch == Arch::Cuda)?;
    target.chip.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}
