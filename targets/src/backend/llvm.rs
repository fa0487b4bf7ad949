//! What the targets that go through LLVM have in common.

use kopt_dialects::target::Feature::*;
use kopt_dialects::target::{Feature, Features, Target};
use kopt_ir::{Body, Result};
use kopt_llvm::{EmitOptions, Isa, Output};

use super::Emitter;
use crate::{Emit, TargetOptions};

/// What each of them has, and `more`.
pub(super) fn features(more: &[Feature]) -> Features {
    let common: [&[Feature]; 6] = [
        &[
            F64,
            Int8,
            Int16,
            Storage8,
            Storage16,
            Recursion,
            MemoryIntrinsics,
            VectorMemory,
            Atomic64,
            AtomicSeqCst,
        ],
        &[SignedRemainder, Division64, ExtendedArithmetic, BitCounts, IntegerIntrinsics],
        &[FloatIntrinsics, NanMinMax, ExactDivision, FloatControls, DenormalsF16, DenormalsF32, DenormalsF64],
        &[Subgroups, SubgroupsInOrder],
        &[SubgroupShuffle, SubgroupShuffleRelative, SubgroupBallot, SubgroupVote],
        more,
    ];
    Features::of(&common.concat())
}

/// What each GPU among them has.
pub(super) fn gpu_features() -> Features {
    features(&[F16, FusedFma, ApproxTranscendentals, AtomicF32Add, AtomicF64Add, AtomicWrap])
}

/// The emitter that goes through LLVM, for one instruction set.
pub struct Llvm(pub &'static dyn Isa);

impl Emitter for Llvm {
    fn uses_llvm(&self) -> bool {
        true
    }

    fn emit(&self, module: &Body, _: &Target, options: &TargetOptions, emit: Emit) -> Result<Vec<u8>> {
        let output = match emit {
            Emit::Code | Emit::Bundle => Output::Object,
            Emit::Asm => Output::Assembly,
            Emit::Llvm => Output::Text,
            Emit::Bitcode => Output::Bitcode,
        };
        let libdevice = options.libdevice.as_deref();
        kopt_llvm::emit(module, self.0, &EmitOptions { output, debug: options.line_tables, libdevice })
    }
}
