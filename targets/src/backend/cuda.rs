//! PTX, for NVIDIA's GPUs.

use kopt_dialects::target::{Arch, Feature, Target};
use kopt_ir::pass::Pipeline;
use kopt_ir::pipeline;
use kopt_lowering::conventions::*;
use kopt_lowering::runtime::LowerWorkgroupParams;

use super::{Backend, Chip, Emitter, Tuning, llvm};

const CHIPS: [u32; 14] = [70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121];

pub(super) struct Cuda;

impl Backend for Cuda {
    fn arch(&self) -> Arch {
        Arch::Cuda
    }

    fn default_chip(&self) -> &'static str {
        "sm_90"
    }

    fn chip(&self, name: &str) -> Result<Chip, String> {
        // A suffix asks for instructions that later chips lack. A chip that is newer than ours has all we use.
        let exists = |number: &u32| match name.strip_prefix(&format!("sm_{number}")) {
            Some("") => CHIPS.contains(number) || (CHIPS[CHIPS.len() - 1]..1000).contains(number),
            Some("a") => CHIPS.contains(number) && *number >= 90,
            Some("f") => CHIPS.contains(number) && *number >= 100,
            _ => false,
        };
        let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok().filter(exists);
        let number = number
            .ok_or_else(|| format!("there are {}", CHIPS.map(|number| format!("sm_{number}")).join(", ")))?;
        // Not `AtomicOrderings`: LLVM drops those of a read-modify-write.
        Ok(Chip {
            features: llvm::gpu_features()
                .with(Feature::IndependentLanes, true)
                .with(Feature::FlushingAtomics, true)
                .with(Feature::BF16, number >= 90),
            subgroup_sizes: &[32],
        })
    }

    fn tuning(&self) -> Tuning {
        Tuning { unroll_threshold: Some(256), transforms_loops: true, takes_libdevice: true, ..Tuning::GPU }
    }

    fn calling_convention(&self) -> Pipeline {
        pipeline![LowerWorkgroupParams {}, PassWideParamsByValue { int_align: 16 }]
    }

    fn last_passes(&self, _: &Target, workarounds: Pipeline) -> Pipeline {
        pipeline![workarounds, PackHalves {}, AlignWorkgroupArrays {}, ReserveWorkgroupNull {}]
    }

    fn emitter(&self) -> &dyn Emitter {
        &llvm::Llvm(&kopt_llvm::Nvptx)
    }
}
