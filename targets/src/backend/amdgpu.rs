//! Code objects for AMD's GPUs.

use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::pass::Pipeline;
use kopt_ir::pipeline;
use kopt_lowering::conventions::*;
use kopt_lowering::cooperation::YieldInSpinLoops;

use super::{Backend, Chip, Emitter, Tuning, llvm};

const WAVE64: &[&str] =
    &["gfx900", "gfx902", "gfx904", "gfx906", "gfx908", "gfx909", "gfx90a", "gfx90c", "gfx942", "gfx950"];
/// These have a mode with 64 lanes too, but there a shuffle reaches only its own half.
const WAVE32: &[&str] = &[
    "gfx1010", "gfx1011", "gfx1012", "gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035",
    "gfx1036", "gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153",
    "gfx1200", "gfx1201",
];

pub(super) struct Amdgpu;

impl Backend for Amdgpu {
    fn arch(&self) -> Arch {
        Arch::Amdgpu
    }

    fn default_chip(&self) -> &'static str {
        "gfx90a"
    }

    fn chip(&self, name: &str) -> Result<Chip, String> {
        let subgroup_sizes: &[u32] = match name {
            _ if WAVE64.contains(&name) => &[64],
            _ if WAVE32.contains(&name) => &[32],
            _ => return Err(format!("there are {}", [WAVE64, WAVE32].concat().join(", "))),
        };
        let features = llvm::gpu_features().with(Feature::AtomicOrderings, true);
        Ok(Chip { features, subgroup_sizes })
    }

    fn tuning(&self) -> Tuning {
        Tuning { unroll_threshold: Some(256), ..Tuning::GPU }
    }

    fn calling_convention(&self) -> Pipeline {
        pipeline![PassWideParamsByValue { int_align: 8 }]
    }

    fn last_passes(&self, _: &Target, workarounds: Pipeline) -> Pipeline {
        pipeline![YieldInSpinLoops {}, workarounds]
    }

    fn emitter(&self) -> &dyn Emitter {
        &llvm::Llvm(&kopt_llvm::Amdgpu)
    }
}
