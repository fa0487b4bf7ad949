//! What a device may have or lack. Passes ask for features, never for a target's name.

use kopt_ir::keyword_enum;

keyword_enum! {
    /// One thing that a target can do directly and correctly.
    #[non_exhaustive]
    pub enum Feature("target.feature", Angled) {
        /// Values of type `f16`, with arithmetic and conversions from and to `f32`.
        F16 = "f16",
        /// Values of type `bf16`, with arithmetic and conversions from and to `f32`.
        BF16 = "bf16",
        /// Arithmetic on `f64`. Without it, a kernel that uses `f64` is refused.
        F64 = "f64",
        /// Arithmetic on `i8`.
        Int8 = "int8",
        /// Arithmetic on `i16`.
        Int16 = "int16",
        /// Accesses of one byte to buffers.
        Storage8 = "storage-8",
        /// Accesses of two bytes to buffers.
        Storage16 = "storage-16",
        /// Calls that are not inlined, recursive ones included.
        Recursion = "recursion",

        /// `arith.remsi` of negative numbers.
        SignedRemainder = "signed-remainder",
        /// Division and remainder of `i64`.
        Division64 = "division-64",
        /// `arith.mului_extended`, `arith.mulsi_extended` and `arith.addui_extended`.
        ExtendedArithmetic = "extended-arithmetic",
        /// `math.ctlz`, `math.cttz` and `math.ctpop` at every legal width. All targets have the first and the
        /// last on `i32`.
        BitCounts = "bit-counts",
        /// Funnel shifts, byte and bit reversal, `math.absi`, `num.with_overflow`, saturating addition and
        /// subtraction.
        IntegerIntrinsics = "integer-intrinsics",

        /// `arith.minnumf`, `arith.maxnumf`, `math.copysign`, and `math.roundeven` of `f64`.
        FloatIntrinsics = "float-intrinsics",
        /// `arith.minimumf` and `arith.maximumf`.
        NanMinMax = "nan-min-max",
        /// Division and square root are correctly rounded.
        ExactDivision = "exact-division",
        /// `math.fma` rounds once.
        FusedFma = "fused-fma",
        /// `num.approx` of `exp2`, `log2`, `sin` and `cos`. All targets have `rcp` and `rsqrt`.
        ApproxTranscendentals = "approx-transcendentals",
        /// Signed zeros, infinities and NaNs can be kept on request.
        FloatControls = "float-controls",
        /// Subnormal `f16` numbers can be kept on request.
        DenormalsF16 = "denormals-f16",
        /// Subnormal `f32` numbers can be kept on request.
        DenormalsF32 = "denormals-f32",
        /// Subnormal `f64` numbers can be kept on request.
        DenormalsF64 = "denormals-f64",
        /// The request to keep subnormal `f16` numbers keeps those of `f32` and `f64` too, except in atomics and
        /// in an `fma` of `f32`.
        DenormalsWithF16 = "denormals-with-f16",

        /// `mem.copy` and `mem.fill`.
        MemoryIntrinsics = "memory-intrinsics",
        /// Loads and stores of vectors of 2 or 4 lanes and at most 16 bytes.
        VectorMemory = "vector-memory",

        /// Atomic ops on 64 bits. Without it, a kernel that has one is refused.
        Atomic64 = "atomic-64",
        /// Atomic ops on 8 and 16 bits.
        AtomicSubWord = "atomic-sub-word",
        /// Atomic addition of `f32`.
        AtomicF32Add = "atomic-f32-add",
        /// Outside workgroup memory, atomic addition of `f32` flushes subnormal numbers that other ops keep.
        FlushingAtomics = "flushing-atomics",
        /// Atomic addition of `f64`.
        AtomicF64Add = "atomic-f64-add",
        /// `atomic.rmw inc_wrap` and `dec_wrap` on `i32`.
        AtomicWrap = "atomic-wrap",
        /// Orderings other than `relaxed` on atomic accesses. Without it they become fences.
        AtomicOrderings = "atomic-orderings",
        /// No buffer is fine-grained memory or on another device, so AMD's atomic instructions work on all of them.
        /// No chip has it by default.
        CoarseGrainedMemory = "coarse-grained-memory",

        /// The ordering `seq_cst`. Without it, `serialize-fences` gets the same from `acq_rel`.
        AtomicSeqCst = "atomic-seq-cst",
        /// Atomic accesses and fences whose scope is wider than a workgroup, in SPIR-V's Kernel model.
        AtomicDeviceScope = "atomic-device-scope",
        /// A release or an acquire for the device also covers what other work-items of the workgroup have accessed
        /// before or will access after a barrier.
        VisibilityChains = "visibility-chains",
        /// Generic pointers in SPIR-V's Kernel model.
        GenericPointers = "generic-pointers",

        /// Subgroups, with their ids and their barrier.
        Subgroups = "subgroups",
        /// Subgroups take the work-items of a workgroup in order, of which there are at most 1,024, and only the
        /// last one may be partial. Reductions are quicker with it.
        SubgroupsInOrder = "subgroups-in-order",
        /// Only the last subgroup of a workgroup may be partial, so the emitter can put them in order by numbering
        /// the work-items after them. Without this or `subgroups-in-order`, subgroups are emulated.
        FullSubgroups = "full-subgroups",
        /// The lanes of a subgroup can be asked to meet again after every branch. Without it, OpenCL and Vulkan
        /// emulate the subgroups of a kernel in which only part of a workgroup may reach a subgroup op.
        MaximalReconvergence = "maximal-reconvergence",
        /// `subgroup.shuffle` by index and by `xor`.
        SubgroupShuffle = "subgroup-shuffle",
        /// `subgroup.shuffle` up and down.
        SubgroupShuffleRelative = "subgroup-shuffle-relative",
        /// `subgroup.ballot`.
        SubgroupBallot = "subgroup-ballot",
        /// `subgroup.vote`.
        SubgroupVote = "subgroup-vote",
        /// The `members` of a subgroup op, and work-items at `unaligned` barriers, meet from different places.
        IndependentLanes = "independent-lanes",
        /// `subgroup.matrix_multiply`: cooperative matrices whose lanes hold the elements as NVIDIA's do.
        CooperativeMatrix = "cooperative-matrix",

        /// OpenCL C's images are the device's own. Without it they are sampled in software.
        Images = "images",
    }
}

/// A set of features.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Features(u128);

impl Features {
    /// The set of these features.
    pub fn of(features: &[Feature]) -> Self {
        features.iter().fold(Self::default(), |set, &feature| set.with(feature, true))
    }

    /// Whether `feature` is in the set.
    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    /// The set with or without `feature`.
    pub fn with(self, feature: Feature, present: bool) -> Self {
        Self(self.0 & !(1 << feature as u32) | u128::from(present) << feature as u32)
    }

    /// The features in the set.
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(move |&feature| self.has(feature))
    }
}
