//! SPIR-V of the Shader model, for Vulkan.

use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::pass::Pipeline;
use kopt_ir::pipeline;
use kopt_lowering::cooperation::YieldInSpinLoops;
use kopt_lowering::runtime::LowerWorkgroupParams;
use kopt_lowering::shader::*;
use kopt_lowering::structurize::Structurize;
use kopt_passes::memory::{Mem2Reg, ShareAddresses};
use kopt_passes::scalar::Canonicalize;

use super::{Backend, Chip, Emitter, Tuning, spirv};

/// What is assumed of a device that is not at hand.
const FEATURES: &[Feature] = &[
    Feature::F64,
    Feature::Int8,
    Feature::Int16,
    Feature::Storage8,
    Feature::Storage16,
    Feature::FloatControls,
    Feature::VectorMemory,
    Feature::ExtendedArithmetic,
    Feature::Atomic64,
    Feature::AtomicF32Add,
    Feature::Subgroups,
    Feature::FullSubgroups,
    Feature::MaximalReconvergence,
    Feature::SubgroupShuffle,
    Feature::SubgroupBallot,
    Feature::SubgroupVote,
];

pub(super) struct Vulkan;

impl Backend for Vulkan {
    fn arch(&self) -> Arch {
        Arch::Vulkan
    }

    fn chip(&self, name: &str) -> Result<Chip, String> {
        spirv::any_device(name, FEATURES, &[])
    }

    fn tuning(&self) -> Tuning {
        // NVIDIA's driver miscompiles some loops that it can count, so `structurize` shows it none.
        Tuning { unroll_threshold: Some(512), unrolls_loops: false, ..Tuning::GPU }
    }

    fn calling_convention(&self) -> Pipeline {
        pipeline![LowerWorkgroupParams {}]
    }

    fn last_passes(&self, target: &Target, workarounds: Pipeline) -> Pipeline {
        pipeline![
            FlattenKernels { keep_calls: true },
            // A driver merges neighbouring accesses only where they are plain to see.
            ShareAddresses { workgroup: true },
            Canonicalize::default(),
            YieldInSpinLoops {},
            GatherBarriers { subgroup_ops: !target.has(Feature::MaximalReconvergence) },
            Mem2Reg::default(),
            FuseMultiplyAdd {},
            workarounds,
            PackGlobals::default(),
            LegalizePointers {},
            DefineFrozenValues {},
            Structurize::default()
        ]
    }

    fn emitter(&self) -> &dyn Emitter {
        &spirv::Spirv
    }
}
