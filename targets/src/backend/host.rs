//! Native code for the processor. Its chips are the levels of the x86-64 ABI.

use kopt_abi::X86_LEVELS;
use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::pass::Pipeline;
use kopt_ir::pipeline;
use kopt_lowering::conventions::*;
use kopt_lowering::host::*;
use kopt_lowering::legalize::WidenWorkgroupAddresses;
use kopt_lowering::outline_regions::OutlineRegions;
use kopt_lowering::runtime::LowerWorkgroupParams;
use kopt_lowering::share_stack_slots::ShareStackSlots;
use kopt_passes::scalar::Cse;

use super::{Backend, Chip, Emitter, Tuning, llvm};

pub(super) struct Host;

impl Backend for Host {
    fn arch(&self) -> Arch {
        Arch::Host
    }

    /// It has AVX2 and fused multiply-add.
    fn default_chip(&self) -> &'static str {
        "x86-64-v3"
    }

    fn chip(&self, name: &str) -> Result<Chip, String> {
        let level = X86_LEVELS
            .iter()
            .position(|&level| level == name)
            .ok_or_else(|| format!("there are {}", X86_LEVELS.join(", ")))?;
        // Not `F16`: LLVM would call a compiler runtime for it.
        let features = llvm::features(&[Feature::AtomicSubWord, Feature::AtomicOrderings]);
        Ok(Chip {
            features: features.with(Feature::FusedFma, level >= 2),
            subgroup_sizes: &[32, 64, 16, 8, 4, 2, 1],
        })
    }

    fn tuning(&self) -> Tuning {
        Tuning { is_gpu: false, ..Tuning::GPU }
    }

    fn calling_convention(&self) -> Pipeline {
        pipeline![LowerWorkgroupParams {}, PassWideParamsByValue { int_align: 16 }]
    }

    fn last_passes(&self, _: &Target, workarounds: Pipeline) -> Pipeline {
        pipeline![
            WidenWorkgroupAddresses {},
            workarounds,
            ExpandSubgroupOps {},
            Cse {},
            VersionGuards::default(),
            CutLongSegments::default(),
            ConvergeBarriers {},
            SplitAtBarriers {},
            // For the arrays that carry values from one loop over the work-items to another.
            ShareStackSlots {},
            OutlineRegions::default(),
        ]
    }

    fn emitter(&self) -> &dyn Emitter {
        &llvm::Llvm(&kopt_llvm::X86)
    }
}
