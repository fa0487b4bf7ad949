//! The passes that every target runs, in their order. `--dump-pass-pipeline` prints the result.
//!
//! Passes ask the target's description what it can do, so nothing here names a target.

use kopt_dialects::target::Target;
use kopt_ir::pass::Pipeline;
use kopt_ir::{Body, Context, Result, pipeline};
use kopt_languages::Raise;
use kopt_llvm_import::ImportLlvm;
use kopt_lowering::conventions::*;
use kopt_lowering::converge_lanes::ConvergeLanes;
use kopt_lowering::cooperation::EmulateSubgroups;
use kopt_lowering::legalize::*;
use kopt_lowering::runtime::*;
use kopt_lowering::shader::{LowerRecursion, SerializeFences};
use kopt_lowering::share_stack_slots::ShareStackSlots;
use kopt_lowering::structured::*;
use kopt_mlir::BufferizeUpstream;
use kopt_passes::loops::*;
use kopt_passes::managed::*;
use kopt_passes::memory::*;
use kopt_passes::program::*;
use kopt_passes::scalar::*;
use kopt_passes::specialize::*;
use kopt_passes::work_items::*;
use kopt_workarounds::Remedy;

use crate::{Backend, Schedule, SelectKernels, TargetOptions, Tuning, backend};

/// Spells out what upstream's attributes say, and the ops that stand for loops or formulas. Neither the interpreter nor
/// a later pass needs to know them.
fn read_attributes() -> Pipeline {
    pipeline![
        BufferizeUpstream {},
        ImportLlvm {},
        ReadKernelAttributes {},
        // While the ops still say which of their loops are parallel.
        CreateKernels {},
        ConvertLinalgToLoops {},
        LowerAffine {},
        ExpandVectorOps {},
        ExpandComplex {},
        DistributeLoops {},
        LowerMatrices {},
    ]
}

/// All that the interpreter needs.
pub fn for_interpreter() -> Pipeline {
    pipeline![read_attributes(), raise(), GuardHostObjects { only_exchanges: true }]
}

/// Leaves each kernel in a `gpu.module`, and the host code around them.
pub fn outline_kernels() -> Pipeline {
    pipeline![read_attributes(), GpuKernelOutlining { share_variables: true, ..Default::default() }]
}

/// From the structured level to one flat module, with `only` these kernels if any are named.
fn lower_structured(only: &[String]) -> Pipeline {
    pipeline![
        read_attributes(),
        GpuKernelOutlining::default(),
        ExtractDeviceCode {},
        (!only.is_empty()).then(|| SelectKernels { names: only.to_vec() }),
        // Early, because it builds `scf` loops.
        LowerMemref {},
        ConvertScfToCf { guard_overflow: true, ..Default::default() },
        LowerVectors {},
        LowerIndex {},
        LowerAssertions {},
    ]
}

/// From what front ends emit to portable ops, without optimizing.
fn raise() -> Pipeline {
    pipeline![
        RunConstructors {},
        // Early, so that code which no kernel needs has no say.
        Internalize {},
        RepairDebugInfo {},
        Raise {},
        LocalizeWorkgroupTables {},
        // After raising, which keeps the carry flag of PTX in one.
        LowerThreadLocals {},
        // The interpreter cannot run the code that only builds an exception either.
        PruneThrowPaths {},
        // With Rust's `std` linked in, most of the module was reached only from there.
        SymbolDce {},
    ]
}

/// Cleans up after a lowering.
fn tidy() -> Pipeline {
    pipeline![Sroa::default(), Combine {}, Cse {}]
}

/// The first half of a target's pipeline, which needs the whole program.
pub(crate) fn gather(only: &[String]) -> Pipeline {
    pipeline![lower_structured(only), raise()]
}

/// The second half, which can run on each [unit](crate::units) alone.
pub(crate) fn compile(
    cx: &Context,
    backend: &dyn Backend,
    target: &Target,
    options: &TargetOptions,
    specialized: bool,
) -> Result<Pipeline> {
    let tuning = backend.tuning();
    Ok(pipeline![
        InferConvergent {},
        optimize(),
        // A test that cannot fail should leave no exception behind.
        FoldFloatBounds {},
        WarnDivergentBarriers {},
        Devirtualize { optimize: true },
        // Again, for what needed inlining, such as a `printf` whose format was a parameter.
        Raise {},
        PruneThrowPaths {},
        FitSubgroups {},
        EliminateAllocations::default(),
        // After whatever leaves generic pointers in inlined code.
        ForwardByValue {},
        InferAddressSpaces {},
        // SPIR-V has contraction of its own, which looks at subnormal numbers.
        PinRounding { fuse: backend.emitter().uses_llvm() },
        specialized.then(|| use_launch_facts(tuning, options.schedule)),
        (tuning.transforms_loops && !specialized).then(|| pipeline![
            SimplifyInductionVariables {},
            free_loops(),
            DivideByInvariants::default(),
            SplitAddresses {},
            Cse {}
        ]),
        (!tuning.is_gpu).then(|| UnrollIntoRegisters { tiles: true, ..Default::default() }),
        tuning.unroll_threshold.map(|threshold| HintUnrolling { threshold, ..Default::default() }),
        (!tuning.unrolls_loops).then(unroll),
        RelaxAtomics {},
        GuardHostObjects::default(),
        ShareStackSlots {},
        LowerRecursion { stack_size: options.stack_size },
        // After optimizing, so that dead code is no error.
        ValidateKernels { literal_addresses: options.literal_addresses },
        LegalizeNames {},
        // A processor switches work-items only in a kernel's own code. This many pauses take it some seconds.
        MarkSpinLoops { max_pauses_in_call: (!tuning.is_gpu).then_some(1 << 31) },
        // Before the atomics that kopt adds itself, which need no total order.
        SerializeFences {},
        ConvergeLanes {},
        // It adds barriers, so it comes before exceptions are lowered.
        LowerCollectives {},
        LowerLaunchValues {},
        LowerHeap { size: options.heap_size },
        LowerPrintf {},
        LowerExceptions {},
        // Each work-item lists its objects in a private global.
        pipeline![ReleaseObjects {}, LowerThreadLocals {}],
        backend.calling_convention(),
        options.allows_flushing.then_some(AllowFlushing {}),
        legalize(tuning.takes_libdevice && options.libdevice.is_some()),
        // Legalization calls the math library, whose tests for subnormals can be decided once it is inlined.
        InlineByCost { max_added: 16_000, legal: true, ..Default::default() },
        SymbolDce {},
        FoldFloatBounds {},
        tidy(),
        EmulateSubgroups {},
        backend.last_passes(target, workarounds(cx, target)?),
    ])
}

/// For specialized kernels, once they are inlined and clean.
fn use_launch_facts(tuning: Tuning, schedule: Schedule) -> Pipeline {
    let fold = || pipeline![FoldLaunchFacts {}, Canonicalize::default(), SimplifyWithRanges {}, optimize()];
    pipeline![
        fold(),
        SimplifyInductionVariables {},
        // Unrolling has made more loads of by-value parameters constant, and those more conditions.
        fold(),
        MarkDistinctBuffers {},
        (tuning.transforms_loops || schedule != Schedule::Model).then(|| pipeline![
            tile_launch(schedule),
            free_loops(),
            widen_accesses(),
            DivideByInvariants::default()
        ]),
        tuning.is_gpu.then(|| pipeline![
            BatchLoads::default(),
            HintUnrolling::default(),
            NarrowIndexArithmetic {}
        ]),
        tidy(),
    ]
}

/// Unrolls short loops completely, and others as their hints ask.
fn unroll() -> Pipeline {
    let short = || UnrollLoops { threshold: 256, max_growth: 16_000, ..Default::default() };
    pipeline![short(), UnrollByHints::default(), short(), Cse {}, SimplifyCfg::default()]
}

/// Takes out of loops what need not be in them: invariants, range checks, and accesses to one address.
fn free_loops() -> Pipeline {
    pipeline![
        CanonicalizeLoops {},
        LoopInvariantCodeMotion {},
        VersionLoops::default(),
        Canonicalize::default(),
        PromoteMemory::default(),
    ]
}

/// Deals out the work-items of specialized kernels to other threads.
fn tile_launch(schedule: Schedule) -> Pipeline {
    let decide = || pipeline![Canonicalize::default(), SimplifyWithRanges {}, Combine {}, Cse {}];
    pipeline![
        // First the loads that stay in registers, and the constant offsets that neighbours share, come to light.
        UnrollIntoRegisters::default(),
        decide(),
        // It shows that the fields of one record do not overlap.
        ShareAddresses::default(),
        LoopInvariantCodeMotion {},
        PromoteMemory::default(),
        RelaxAtomics {},
        match schedule {
            Schedule::Model => pipeline![
                PrivatizeAtomics::default(),
                StageRecords::default(),
                StageTiles::default(),
                TileWorkItems::default()
            ],
            Schedule::Launched => Pipeline::default(),
            Schedule::Tiled(rank) => pipeline![TileWorkItems { candidate: Some(rank), ..Default::default() }],
            Schedule::Staged(rank) =>
                pipeline![StageTiles { candidate: Some(rank), min_trip_count: 4, ..Default::default() }],
            Schedule::Privatized =>
                pipeline![PrivatizeAtomics { min_workgroups: 1, min_updates: 1, ..Default::default() }],
            Schedule::Records =>
                pipeline![StageRecords { min_items: 1, min_accesses: 1, ..Default::default() }],
        },
        // The border tests must be gone from a tile before its work-items can run in lockstep.
        pipeline![decide(), SimplifyCfg::default()].repeat(),
        // So must the clamps at the ends of its loops over neighbours.
        SimplifyInductionVariables {},
        UnrollIntoRegisters::default(),
        JamWorkItems::default(),
        HintOccupancy::default(),
        Canonicalize::default(),
    ]
}

/// Makes fewer, wider and earlier accesses to global memory, where launch facts give trip counts and alignments.
fn widen_accesses() -> Pipeline {
    pipeline![
        UnrollStreams::default(),
        Canonicalize::default(),
        // For their remainders.
        UnrollIntoRegisters::default(),
        ShareAddresses::default(),
        Combine {},
        VectorizeAccesses {},
        Canonicalize::default(),
        PrefetchLoads::default(),
    ]
}

/// The passes that replace the types and ops that a target lacks. With `libdevice`, math functions become
/// calls of it.
pub fn legalize(libdevice: bool) -> Pipeline {
    pipeline![
        LegalizeAtomics {},
        ScalarizeVectors {},
        LegalizeByteFloats {},
        ExpandIntrinsics { libdevice },
        LegalizeFloats {},
        LegalizeSubnormals {},
        LegalizeWideInt {},
        // The math library uses wide integers, and those have become carries and bit counts that a target may lack.
        ExpandIntrinsics { libdevice },
    ]
}

/// The passes that take the legal `module` to what its emitter takes. Nothing may run after them.
pub fn last_passes(module: &Body) -> Result<Pipeline> {
    let target = Target::of_module(module)?;
    Ok(backend::of_module(module)?.last_passes(&target, workarounds(module, &target)?))
}

fn workarounds(cx: &Context, target: &Target) -> Result<Pipeline> {
    let mut workarounds = Pipeline::default();
    for workaround in &target.workarounds {
        if let Remedy::Passes(passes) = workaround.entry().remedy {
            workarounds = workarounds.then(parse(cx, passes)?);
        }
    }
    Ok(workarounds)
}

fn parse(cx: &Context, passes: &str) -> Result<Pipeline> {
    Pipeline::parse_steps(cx, "builtin.module", passes)
}
