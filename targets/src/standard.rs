//! The passes of every target, in their order. `--dump-pass-pipeline` prints the result.
//!
//! Passes ask the target's description what it can do, so the targets differ only where this file
//! names one.

use kopt_dialects::target::Arch;
use kopt_ir::pass::Pipeline;
use kopt_ir::{Context, Result};

use crate::TargetOptions;

/// From the structured level to one flat module. `lower-memref` comes early because it builds `scf` loops.
const LOWER_STRUCTURED: &[&str] = &[
    "gpu-kernel-outlining,extract-device-code",
    "lower-memref,convert-scf-to-cf{guard-overflow=true},lower-vectors,lower-index,lower-assertions",
];

/// From what front ends emit to portable ops, without optimizing.
const RAISE: &[&str] = &[
    // First, so that code which no kernel needs has no say.
    "internalize,repair-debug-info",
    "raise-julia",
    RAISE_LIBRARIES,
    // The interpreter cannot run the code that only builds an exception either.
    "prune-throw-paths",
];

const RAISE_LIBRARIES: &str = "raise-nvvm,raise-amdgcn,raise-opencl,raise-rust,raise-c-library";

/// Inlines everything but recursion, and cleans up what front ends leave.
const OPTIMIZE: &str = "mem2reg,inline{everything=true},clean-up,symbol-dce";

/// Cleans up after a lowering.
const TIDY: &str = "sroa,combine,cse";

/// The passes that take any input to what the interpreter runs, without optimizing it.
pub fn interpreter_pipeline(cx: &Context) -> Result<Pipeline> {
    parse(cx, &join(RAISE))
}

/// The first half of a target's pipeline, which needs the whole program.
pub(crate) fn gather(cx: &Context) -> Result<Pipeline> {
    parse(cx, &join(&[LOWER_STRUCTURED, RAISE].concat()))
}

/// The second half, which can run on each [unit](crate::units) alone.
pub(crate) fn compile(
    cx: &Context,
    arch: Arch,
    options: &TargetOptions,
    specialized: bool,
) -> Result<Pipeline> {
    let passes = join(&[
        "infer-convergent",
        OPTIMIZE,
        "warn-divergent-barriers",
        "devirtualize{optimize=true}",
        // Again, for what needed inlining, such as a `printf` whose format was a parameter.
        RAISE_LIBRARIES,
        "prune-throw-paths,eliminate-allocations",
        // After whatever leaves generic pointers in inlined code.
        "forward-by-value,infer-address-spaces",
        only_if(specialized, &use_launch_facts(arch)),
        only_if(matches!(arch, Arch::Cuda | Arch::Amdgpu), "hint-unrolling{threshold=256}"),
        "relax-atomics",
        // After optimizing, so that dead code is no error.
        "validate-kernels,legalize-names",
        // It adds barriers, so it comes before exceptions are lowered.
        "lower-collectives",
        &format!("lower-heap{{size={}}},lower-printf,lower-exceptions", options.heap_size),
        &legalizing_passes(arch == Arch::Cuda && options.libdevice.is_some()),
        // Legalization calls the math library, whose tests for subnormals can be decided once it is inlined.
        "inline{everything=true},symbol-dce,fold-float-bounds",
        TIDY,
        last_passes(arch),
    ]);
    parse(cx, &passes)
}

/// For specialized kernels, once they are inlined and clean.
fn use_launch_facts(arch: Arch) -> String {
    let fold = "fold-launch-facts,canonicalize,simplify-with-ranges";
    join(&[
        fold,
        OPTIMIZE,
        // Unrolling has made more loads of by-value parameters constant, and those more conditions.
        fold,
        OPTIMIZE,
        "mark-distinct-buffers",
        // These help a GPU, but would keep the host from vectorizing.
        only_if(arch != Arch::Host, "batch-loads,hint-unrolling,narrow-index-arithmetic"),
        TIDY,
    ])
}

/// The passes that replace the types and ops that a target lacks. With `libdevice`, math functions become
/// calls of it.
pub fn legalizing_passes(libdevice: bool) -> String {
    let expand = if libdevice { "expand-intrinsics{libdevice=true}" } else { "expand-intrinsics" };
    // Twice, because the math library uses wide integers, and those become carries and bit counts that a
    // target may lack.
    join(&["legalize-atomics,scalarize-vectors", expand, "legalize-floats,legalize-wide-int", expand])
}

/// The passes from legal IR to what the emitter of `arch` takes. Nothing may run after them.
pub fn last_passes(arch: Arch) -> &'static str {
    match arch {
        // Both for faults of `ptxas`. LLVM's `fix-irreducible` is no substitute: in 22.1 it can leave broken phis.
        Arch::Cuda => "structurize{only-irreducible=true},convert-scf-to-cf,mem2reg,keep-wide-loops-rolled",
        Arch::Amdgpu => "",
        Arch::Host => {
            "inline{everything=true},host-expand-subgroup-ops,cse,host-converge-barriers,\
             host-split-at-barriers"
        }
        Arch::Opencl => {
            "flatten-kernels,gather-barriers{subgroup-ops=true},mem2reg,pack-globals,\
             pass-dynamic-workgroup,pin-stack-slots,structurize{only-irreducible=true}"
        }
        Arch::Vulkan => {
            "flatten-kernels,gather-barriers,mem2reg,respell-three-way,respell-saturation,pack-globals,\
             legalize-pointers,structurize"
        }
    }
}

fn only_if(is_wanted: bool, passes: &str) -> &str {
    if is_wanted { passes } else { "" }
}

fn join(lists: &[&str]) -> String {
    lists.iter().copied().filter(|list| !list.is_empty()).collect::<Vec<_>>().join(",")
}

fn parse(cx: &Context, passes: &str) -> Result<Pipeline> {
    Pipeline::parse_steps(cx, "builtin.module", passes)
}
