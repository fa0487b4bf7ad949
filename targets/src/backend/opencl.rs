//! SPIR-V of the Kernel model, for OpenCL.

use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::pass::Pipeline;
use kopt_ir::pipeline;
use kopt_lowering::cooperation::YieldInSpinLoops;
use kopt_lowering::legalize::WidenWorkgroupAddresses;
use kopt_lowering::shader::*;
use kopt_lowering::structurize::Structurize;
use kopt_passes::memory::Mem2Reg;

use super::{Backend, Chip, Emitter, Tuning, spirv};

/// What is assumed of a device that is not at hand.
const FEATURES: &[Feature] = &[
    Feature::F64,
    Feature::Int8,
    Feature::Int16,
    Feature::Storage8,
    Feature::Storage16,
    Feature::SignedRemainder,
    Feature::Division64,
    Feature::BitCounts,
    Feature::FloatIntrinsics,
    Feature::FusedFma,
    Feature::DenormalsF32,
    Feature::DenormalsF64,
    Feature::VectorMemory,
    Feature::Atomic64,
    Feature::AtomicF32Add,
    Feature::AtomicF64Add,
    Feature::AtomicOrderings,
    Feature::AtomicSeqCst,
    Feature::AtomicDeviceScope,
    Feature::GenericPointers,
    Feature::Subgroups,
    Feature::FullSubgroups,
    Feature::SubgroupShuffle,
    Feature::SubgroupBallot,
    Feature::Images,
];

pub(super) struct Opencl;

impl Backend for Opencl {
    fn arch(&self) -> Arch {
        Arch::Opencl
    }

    fn chip(&self, name: &str) -> Result<Chip, String> {
        // Unless a kernel asks for a size, the driver may pick any: PoCL takes the width of the workgroup.
        spirv::any_device(name, FEATURES, &[32, 64, 16, 8, 4, 2, 1])
    }

    fn tuning(&self) -> Tuning {
        Tuning::GPU
    }

    fn last_passes(&self, target: &Target, workarounds: Pipeline) -> Pipeline {
        pipeline![
            FlattenKernels { keep_calls: true },
            WidenWorkgroupAddresses {},
            YieldInSpinLoops {},
            GatherBarriers { subgroup_ops: !target.has(Feature::MaximalReconvergence) },
            Mem2Reg::default(),
            PackGlobals::default(),
            PassDynamicWorkgroup {},
            DefineFrozenValues {},
            workarounds,
            Structurize { only_irreducible: true }
        ]
    }

    fn emitter(&self) -> &dyn Emitter {
        &spirv::Spirv
    }
}
