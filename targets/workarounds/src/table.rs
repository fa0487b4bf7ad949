//! The table. `kopt --reference=workarounds` prints it.

use crate::Driver::*;
use crate::Entry;
use crate::Remedy::*;

macro_rules! workarounds {
    ($($(#[doc = $doc:literal])+ $variant:ident { $($field:ident: $value:expr,)+ })+) => {
        /// A way around one bug of one driver.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[non_exhaustive]
        pub enum Workaround {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl Workaround {
            /// Every workaround.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// What is known of it.
            pub const fn entry(self) -> &'static Entry {
                match self {
                    $(Self::$variant => &Entry { doc: concat!($($doc, "\n"),+), $($field: $value),+ },)+
                }
            }
        }
    };
}

workarounds! {
    // CUDA

    /// An unrolled loop runs the wrong number of iterations if its signed induction variable starts more than half
    /// its type's range from its end. Where ranges cannot rule that out, a counted loop ends by a test for equality,
    /// and is still unrolled.
    WideSignedLoops {
        name: "wide-signed-loops",
        targets: &["cuda"],
        driver: Ptxas,
        seen_in: [13, 0],
        fixed_in: None,
        reproducer: "test/run/workarounds/wide-signed-loops.mlir",
        remedy: Passes("replace-signed-exits{max-block-items=1024}"),
    }

    /// A loop around a cycle with several entries may not end, so functions that have such a cycle are
    /// structurized. LLVM's `fix-irreducible` is no substitute: in 22.1 it can leave broken phis.
    IrreducibleLoops {
        name: "irreducible-loops",
        targets: &["cuda"],
        driver: Ptxas,
        seen_in: [13, 0],
        fixed_in: None,
        reproducer: "test/passes/structurize",
        remedy: Passes("structurize{only-irreducible=true},convert-scf-to-cf,mem2reg"),
    }

    /// `wide-signed-loops` also befalls loops that are not plainly counted, and an unrolled loop ends early if its induction
    /// variable steps over the end and wraps around. A loop stays rolled if ranges cannot rule out the first, or with a
    /// step that is not a power of two the second.
    WrappingLoops {
        name: "wrapping-loops",
        targets: &["cuda"],
        driver: Ptxas,
        seen_in: [13, 0],
        fixed_in: None,
        reproducer: "test/run/workarounds/wide-signed-loops.mlir",
        remedy: Passes("keep-wide-loops-rolled"),
    }

    /// Where a store takes the low bits of a register that a floating-point instruction wrote, the number is converted
    /// to an integer instead. A move through a register of integer type prevents that, and costs nothing.
    TruncatingStores {
        name: "truncating-stores",
        targets: &["cuda"],
        driver: Ptxas,
        seen_in: [13, 0],
        fixed_in: None,
        reproducer: "test/targets/cuda/truncating-store.ll",
        remedy: InPlace,
    }

    /// The high half of a product, if a `mov` unpacks it, is reassociated with a further factor as the low half could
    /// be. So a Barrett reduction in a loop is wrong. High halves are taken by a shift.
    HighHalves {
        name: "high-halves",
        targets: &["cuda"],
        driver: Ptxas,
        seen_in: [13, 0],
        fixed_in: None,
        reproducer: "test/run/workarounds/high-halves.ll",
        remedy: InPlace,
    }

    /// Conversions of a truth value are folded together although one reads as an integer what the other wrote as a
    /// float, or the reverse. So the bits of 1.0 become 1. Two negations, which cost one instruction, stand between them.
    PunnedTruthValues {
        name: "punned-truth-values",
        targets: &["cuda"],
        driver: Ptxas,
        seen_in: [13, 0],
        fixed_in: None,
        reproducer: "test/run/workarounds/punned-truth-values.ll",
        remedy: InPlace,
    }

    // NVIDIA's Vulkan

    /// A three-way comparison beside a 64-bit division or square root does not compile. Wherever a value that may
    /// be -1 meets one that may be 1, it is combined with a zero that the driver cannot know.
    ThreeWayComparisons {
        name: "three-way-comparisons",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 159],
        fixed_in: None,
        reproducer: "test/run/workarounds/single-bits.test",
        remedy: Passes("respell-three-way"),
    }

    /// An unsigned sum or difference of 64 or 16 bits that saturates can be wrong. Such a zero stands between
    /// each sum and a select, branch, mask, minimum or maximum that could make it saturate.
    SaturatingSums {
        name: "saturating-sums",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/saturating-sums.mlir",
        remedy: Passes("respell-saturation"),
    }

    /// A byte swap, a bit reversal or a count of trailing zeros in 16 bits or fewer is wrong, also where it is spelled in
    /// shifts and masks. Such a zero stands wherever 16 bits are joined with others, and where 16-bit arithmetic meets
    /// wider arithmetic.
    ShortIdioms {
        name: "short-idioms",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/short-idioms.mlir",
        remedy: Passes("hide-short-idioms"),
    }

    /// One bit of a 64-bit integer, used as a truth value or a factor, can be wrong, depending on the kernel's other
    /// constants. Such a zero stands after each mask that may leave one bit.
    SingleBits {
        name: "single-bits",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/single-bits.test",
        remedy: Passes("hide-single-bits"),
    }

    /// A signed comparison takes a negative bit field for a positive one. Such a zero stands between a left shift and
    /// whatever reads the sign of its result.
    SignedFields {
        name: "signed-fields",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/signed-fields.mlir",
        remedy: Passes("hide-signed-fields"),
    }

    /// Flipping the sign bit of an `f32` becomes a negation, which flushes a subnormal number unless the kernel
    /// was compiled with `denormals-with-f16`. Such a zero is added to the sign bit.
    SignFlips {
        name: "sign-flips",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/sign-flips.mlir",
        remedy: Passes("hide-sign-flips"),
    }

    /// The product of 2^31 and an `i64` that is known to be small comes out negative. Such a zero stands before each
    /// shift or product that may have that factor.
    WideProducts {
        name: "wide-products",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/wide-products.mlir",
        remedy: Passes("hide-wide-products"),
    }

    /// A conversion to `f16` and the one back are folded into nothing. Such a zero is combined with the bits of each
    /// rounded number.
    HalfRoundings {
        name: "half-roundings",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/half-roundings.mlir",
        remedy: Passes("hide-half-roundings"),
    }

    /// Arithmetic in 16 bits can be wrong, as on the value that an induction variable has after its loop. It is done in
    /// 32 bits, with such a zero on either side.
    ShortArithmetic {
        name: "short-arithmetic",
        targets: &["vulkan"],
        driver: NvidiaVulkan,
        seen_in: [580, 178],
        fixed_in: None,
        reproducer: "test/run/workarounds/short-arithmetic.test",
        remedy: Passes("widen-short-arithmetic"),
    }

    // lavapipe

    /// `trunc` leaves an `f64` above 2^24 as it is. `expand-intrinsics` takes the `floor` of the magnitude instead.
    LargeTruncations {
        name: "large-truncations",
        targets: &["vulkan"],
        driver: Lavapipe,
        seen_in: [26, 2],
        fixed_in: None,
        reproducer: "test/run/workarounds/large-truncations.mlir",
        remedy: InPlace,
    }

    /// All loops end, without an error, once a work-item has run 65,535 iterations of any of them. No code can avoid
    /// that, so the device refuses a program that has a loop. Set `KOPT_VULKAN_TRUST_LOOPS` to run it anyway.
    LoopLimit {
        name: "loop-limit",
        targets: &["vulkan"],
        driver: Lavapipe,
        seen_in: [22, 3],
        fixed_in: Some([26, 2]),
        reproducer: "test/run/workarounds/loop-limit.mlir",
        remedy: InPlace,
    }

    /// A short branch that no work-item takes is run with all lanes masked off, and a load from a buffer ignores the
    /// mask if all lanes have the same address. So `if (p) x = *p;` crashes when `p` is null. Each branch that reads
    /// a buffer starts with a test that keeps the driver from running it.
    EagerLoads {
        name: "eager-loads",
        targets: &["vulkan"],
        driver: Lavapipe,
        seen_in: [26, 2],
        fixed_in: None,
        reproducer: "test/run/spirv/untaken-loads.mlir",
        remedy: InPlace,
    }

    // PoCL

    /// In a partial subgroup, a ballot has arbitrary bits for the lanes that do not exist. They are cleared.
    BallotsOfMissingLanes {
        name: "ballots-of-missing-lanes",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/run/spirv/subgroups.mlir",
        remedy: InPlace,
    }

    /// `NumSubgroups` does not count a partial subgroup. It is computed from the workgroup's size.
    UncountedSubgroups {
        name: "uncounted-subgroups",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/run/spirv/subgroups.mlir",
        remedy: InPlace,
    }

    /// A workgroup variable or a stack slot may be aligned to only 128 bytes, whatever it asks for. One that asks for
    /// more is padded, and its address is rounded up.
    WideAlignments {
        name: "wide-alignments",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/run/workarounds/wide-alignments.ll",
        remedy: Passes("realign-variables"),
    }

    /// Work-items share a private array when only a pointer into it crosses a barrier.
    SharedStackSlots {
        name: "shared-stack-slots",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/run/spirv/private-array.mlir",
        remedy: Passes("pin-stack-slots"),
    }

    /// PoCL's default way of splitting a kernel at its barriers aborts on some valid loops of barriers ("Could not
    /// find a dominating alternative variable"), and a value that is loaded before a barrier can become what was
    /// stored there since.
    WorkGroupMethod {
        name: "work-group-method",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/targets/opencl/load-before-barrier.mlir",
        remedy: Environment("POCL_WORK_GROUP_METHOD", "cbs"),
    }

    /// PoCL adds barriers of its own to the loops of a kernel that has none, and aborts on some of those.
    ImplicitBarriers {
        name: "implicit-barriers",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/run/random/spirv.test",
        remedy: Environment("POCL_FORCE_PARALLEL_OUTER_LOOP", "0"),
    }

    /// The border of an image without alpha is sampled as transparent, where it is opaque. So such an image's alpha
    /// is set to 1.
    TransparentBorder {
        name: "transparent-border",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/run/images/images.cl",
        remedy: InPlace,
    }

    /// `clEnqueueSVMMemFill` crashes on host memory that the driver has not allocated, so that is filled by copies.
    FillOfHostMemory {
        name: "fill-of-host-memory",
        targets: &["opencl"],
        driver: Pocl,
        seen_in: [7, 1],
        fixed_in: None,
        reproducer: "test/embedding/runtime.test",
        remedy: InPlace,
    }

    // LLVM

    /// A read-modify-write loses its scope, and PTX takes it to be that of one GPU. Those of system scope are written
    /// as inline assembly.
    UnscopedAtomics {
        name: "unscoped-atomics",
        targets: &["cuda"],
        driver: Llvm,
        seen_in: [22, 1],
        fixed_in: Some([23, 1]),
        reproducer: "test/targets/cuda/scopes.mlir",
        remedy: InPlace,
    }

    /// The NVPTX back end drops a `memmove` between two address spaces whose length is not a small constant; LLVM 23
    /// aborts instead. `expand-intrinsics` spells out each copy that may overlap, and the others are `memcpy.inline`,
    /// which LLVM never turns into a `memmove`.
    DroppedMemmove {
        name: "dropped-memmove",
        targets: &["cuda"],
        driver: Llvm,
        seen_in: [22, 1],
        fixed_in: None,
        reproducer: "test/run/workarounds/dropped-memmove.ll",
        remedy: InPlace,
    }

    /// Strength reduction takes time that is cubic in the number of sums which share an addend. Where they are many, each
    /// gets a copy of it that LLVM cannot follow, and that `ptxas` removes.
    SharedAddends {
        name: "shared-addends",
        targets: &["cuda"],
        driver: Llvm,
        seen_in: [22, 1],
        fixed_in: Some([23, 1]),
        reproducer: "test/targets/cuda/shared-addends.mlir",
        remedy: InPlace,
    }

    /// The loop vectorizer reads `a[i & 3]` as `a[i]` under a run-time check that the index does not wrap, and loses
    /// that check if the loop has another. Values that are masked or truncated are hidden from it. An option of LLVM
    /// also keeps its dependence analysis from making such checks; that one holds for the process, and has no switch.
    WrappingIndices {
        name: "wrapping-indices",
        targets: &["host"],
        driver: Llvm,
        seen_in: [22, 1],
        fixed_in: Some([23, 1]),
        reproducer: "test/run/host/wrapping-index.ll",
        remedy: InPlace,
    }

    /// Told that the iterations of a loop are independent, the loop vectorizer also forgets the dependences within
    /// one, and moves a store past a load of the same address to join it with its neighbours. It is not told so of a
    /// loop in which that could happen.
    JoinedAccesses {
        name: "joined-accesses",
        targets: &["host"],
        driver: Llvm,
        seen_in: [22, 1],
        fixed_in: None,
        reproducer: "test/run/host/store-before-load.mlir",
        remedy: InPlace,
    }
}
