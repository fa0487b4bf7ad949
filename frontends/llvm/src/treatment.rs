//! What the importer does with each thing that LLVM IR can say beside its instructions.
//!
//! Nothing is dropped unread: each name is honoured, dropped for a reason, or refused. A name that no row lists
//! is refused too. A refusal is an error only if a kernel needs the code. `docs/llvm-input.md` shows this table.

use Category::*;
use Treatment::*;

/// A kind of name.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Category {
    /// An attribute that is a keyword, of a function, call, parameter or result.
    Attribute,
    /// The key of such an attribute that is a string.
    StringAttribute,
    /// A word of `"target-features"`, without its sign.
    TargetFeature,
    /// A calling convention, by its number.
    Convention,
    /// A linkage.
    Linkage,
    /// Whatever else a function or global can have.
    SymbolProperty,
    /// A keyword of an instruction.
    InstructionFlag,
    /// The name in `syncscope`.
    SyncScope,
    /// The tag of an operand bundle.
    Bundle,
    /// Metadata that is attached to an instruction, function or global.
    Attachment,
    /// Named metadata.
    NamedMetadata,
    /// A key in `!nvvm.annotations`.
    Annotation,
    /// The number of a mode in `!spirv.ExecutionMode`.
    ExecutionMode,
    /// A key in `!llvm.module.flags`.
    ModuleFlag,
}

impl Category {
    /// What a message calls a name of this kind.
    pub fn noun(self) -> &'static str {
        match self {
            Attribute => "attribute",
            StringAttribute => "string attribute",
            TargetFeature => "target feature",
            Convention => "calling convention",
            Linkage => "linkage",
            SymbolProperty => "symbol property",
            InstructionFlag => "instruction flag",
            SyncScope => "synchronization scope",
            Bundle => "operand bundle",
            Attachment => "metadata attachment",
            NamedMetadata => "named metadata",
            Annotation => "NVVM annotation",
            ExecutionMode => "SPIR-V execution mode",
            ModuleFlag => "module flag",
        }
    }

    /// The first row for `name`.
    pub fn row(self, name: &str) -> Option<&'static Row> {
        self.rows().find(|row| row.names().any(|pattern| matches(pattern, name)))
    }

    pub(crate) fn rows(self) -> impl Iterator<Item = &'static Row> {
        TABLE.iter().filter(move |row| row.category == self)
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let is_in_range = || {
        let (first, last) = pattern.split_once('-')?;
        Some((first.parse::<u32>().ok()?..=last.parse().ok()?).contains(&name.parse().ok()?))
    };
    pattern == name
        || pattern.strip_suffix('*').is_some_and(|start| name.starts_with(start))
        || is_in_range() == Some(true)
}

/// What is done with a name.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Treatment {
    /// It has this effect.
    Honoured(&'static str),
    /// No result depends on it, for this reason.
    Dropped(&'static str),
    /// It would change the result in this way, which kopt cannot give.
    Refused(&'static str),
}

/// Names that are treated alike.
#[derive(Debug)]
pub struct Row {
    /// Their kind.
    pub category: Category,
    names: &'static str,
    /// What is done with them.
    pub treatment: Treatment,
}

impl Row {
    /// Its names. One that ends in `*` stands for all that start so, and `8-11` for those numbers.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split_whitespace()
    }
}

const fn row(category: Category, names: &'static str, treatment: Treatment) -> Row {
    Row { category, names, treatment }
}

const PROMISE: Treatment = Dropped("a promise of the program, which holds whether or not it is used");
const PERMISSION: Treatment = Dropped("it allows an inexact result, and the exact one is allowed too");
const HINT: Treatment = Dropped("a hint to the optimizer or the code generator");
const ABI: Treatment = Dropped("it says how a call is made, and kopt compiles both sides of every call");
const INSTRUMENTATION: Treatment =
    Dropped("hardening or instrumentation, which a correct program does not notice");
const BOOKKEEPING: Treatment = Dropped("a note of the front end for its own passes or its runtime");

/// The table. Of several rows that match a name, the first holds.
#[rustfmt::skip]
pub static TABLE: &[Row] = &[
    row(Attribute, "byval byref alignstack", Honoured("the parameter is passed by value, with that alignment")),
    row(Attribute, "align noalias readonly readnone", Honoured("kept on pointer parameters")),
    row(Attribute, "convergent noduplicate",
        Honoured("every call counts as convergent until `infer-convergent` proves otherwise")),
    row(Attribute, "memory", Honoured("`memory(none)` makes an intrinsic or inline assembly pure")),
    row(Attribute, "denormal_fpenv", Honoured("the function's [subnormal mode](#subnormal-numbers)")),
    row(Attribute, "noinline", Honoured("`no_inline`, unless `optnone` stands beside it")),
    row(Attribute, "swiftself dereferenceable", Honoured("Julia's task, and its aggregates, among a kernel's parameters")),
    row(Attribute,
        "allocalign allockind allocptr allocsize captures dead_on_return dead_on_unwind dereferenceable_or_null \
         immarg initializes mustprogress nocallback nocreateundeforpoison nodivergencesource nofpclass nofree \
         nonnull norecurse noreturn nosync noundef nounwind range returned speculatable vscale_range \
         willreturn writable writeonly",
        PROMISE),
    row(Attribute,
        "alwaysinline cold coro_elide_safe coro_only_destroy_when_complete flatten hot inlinehint jumptable minsize \
         noimplicitfloat noipa nomerge nonlazybind nooutline noredzone optdebug optforfuzzing optnone optsize uwtable",
        HINT),
    row(Attribute, "elementtype inreg nest noext signext sret swiftasync swifterror zeroext", ABI),
    row(Attribute,
        "disable_sanitizer_instrumentation fn_ret_thunk_extern hybrid_patchable nocf_check noprofile \
         nosanitize_bounds nosanitize_coverage safestack sanitize_address sanitize_alloc_token sanitize_hwaddress \
         sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking \
         sanitize_thread sanitize_type shadowcallstack skipprofile speculative_load_hardening ssp sspreq sspstrong",
        INSTRUMENTATION),
    row(Attribute, "builtin nobuiltin", Dropped("a function that an input defines is never taken for the library's")),
    row(Attribute, "null_pointer_is_valid", Dropped("no object of a kernel lies at the null pointer")),
    row(Attribute, "strictfp", Dropped("the constrained intrinsics, which alone see the environment, are refused")),
    row(Attribute, "returns_twice", Dropped("no device has `setjmp`, so its call is refused as undefined")),
    row(Attribute, "naked", Refused("its body relies on the registers of one calling convention")),
    row(Attribute, "inalloca preallocated", Refused("it builds arguments on the machine's stack")),
    row(Attribute, "presplitcoroutine", Refused("the function is a coroutine")),

    row(StringAttribute, "target-cpu target-features", Honoured("the [subgroup size](#subgroup-size) and the PTX version")),
    row(StringAttribute, "denormal-fp-math denormal-fp-math-f32 nvptx-f32ftz",
        Honoured("the function's [subnormal mode](#subnormal-numbers)")),
    row(StringAttribute, "nvvm.reqntid nvvm.maxntid amdgpu-flat-work-group-size",
        Honoured("the workgroup sizes that the kernel takes")),
    row(StringAttribute, "nvvm.cluster_dim amdgpu-cluster-dims", Honoured("`launch.cluster_size`")),
    row(StringAttribute, "nvvm.kernel", Honoured("the function is a kernel")),
    row(StringAttribute, TUNING, Honoured("`target.tuning`, which reaches that vendor's code")),
    row(StringAttribute, "nvvm.blocksareclusters", Refused("the grid would count clusters, not workgroups")),
    row(StringAttribute, "dontcall-error", Refused("the source forbids calling the function")),
    row(StringAttribute,
        "nvvm.grid_constant uniform-work-group-size amdgpu-no-* amdgpu-max-num-workgroups amdgpu-max-work-group-size \
         llvm.assume alloc-* gc-leaf-function no-trapping-math",
        PROMISE),
    row(StringAttribute,
        "approx-func-fp-math less-precise-fpmad no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math \
         unsafe-fp-math reciprocal-estimates fp-contract amdgpu-unsafe-fp-atomics fpbuiltin-max-error",
        PERMISSION),
    row(StringAttribute, "correctly-rounded-divide-sqrt-fp-math", Dropped("both are correctly rounded anyway")),
    row(StringAttribute, "amdgpu-ieee amdgpu-dx10-clamp",
        Dropped("modes of the hardware, for which the back end chooses instructions of the same meaning")),
    row(StringAttribute, "no-builtins no-builtin-*", Dropped("a function that an input defines is never taken for the library's")),
    row(StringAttribute,
        "amdgpu-agpr-alloc amdgpu-calls amdgpu-dynamic-vgpr-block-size amdgpu-expert-scheduling-mode \
         amdgpu-expand-waitcnt-profiling amdgpu-hard-clause-length-limit \
         amdgpu-implicitarg-num-bytes amdgpu-lds-size amdgpu-max-memory-cluster-dwords \
         amdgpu-memory-bound amdgpu-promote-alloca-* amdgpu-sched-strategy amdgpu-stack-objects \
         amdgpu-unroll-threshold amdgpu-wave-limiter amdgpu-wave-priority-threshold call-inline-cost \
         call-threshold-bonus disable-tail-calls function-inline-* inline-remark min-legal-vector-width \
         no-inline-line-tables no-jump-tables prefer-vector-width tune-cpu vector-function-abi-variant _ZGV* \
         profile-sample-accurate use-sample-profile sample-profile-* modular-format implicit-section-name \
         warn-stack-size dontcall-warn trap-func-name",
        HINT),
    row(StringAttribute,
        "amdgpu-hidden-argument frame-pointer no-frame-pointer-elim* no-prototype no-realign-stack stackrealign \
         split-stack target-abi thunk use-soft-float no_caller_saved_registers no_callee_saved_registers",
        ABI),
    row(StringAttribute,
        "probe-stack stack-probe-size no-stack-arg-probe stack-protector* stack-protect-* zero-call-used-regs \
         patchable-function* instrument-function-* function-instrument xray-* fentry-call branch-target-enforcement \
         branch-protection-* sign-return-address* guarded-control-stack ptrauth-* indirect-tls-seg-refs \
         loader-replaceable marked_for_windows_hot_patching allow_direct_access_in_hot_patch_function",
        INSTRUMENTATION),
    row(StringAttribute, "julia.fsig", Honoured("Julia has compiled the function")),
    row(StringAttribute,
        "julia.* enzyme* gpucompiler.* numba* sycl* omp_* ompx_* kernel device-init device-fini referenced-indirectly \
         indirectly-callable module-id nvvm.annotations_transplanted wasm-* swift.* xla*",
        BOOKKEEPING),

    row(TargetFeature, "wavefrontsize32 wavefrontsize64", Honoured("the [subgroup size](#subgroup-size)")),
    row(TargetFeature, "ptx*", Honoured("the module flag `ptx-version`, whose highest value wins")),
    row(TargetFeature, "*", Dropped("it says which instructions there are, as `--target` does for the output")),

    row(Convention, "71 76 91", Honoured("`ptx_kernel`, `spir_kernel`, `amdgpu_kernel`: the function is a kernel")),
    row(Convention, "0 8-11 13-21 64-68 70 72 75 77-80 92 97-100 102 103 106-123", ABI),
    row(Convention, "36-38", Dropped("Julia's generic calls, which `raise-julia` explains")),
    row(Convention, "87-90 93 95 96 104 105", Refused("the function is a graphics shader, whose inputs are registers")),
    row(Convention, "124", Refused("the function runs on the inactive lanes too")),
    row(Convention, "69 81-86 94 101 125-127", Refused("it belongs to an interrupt handler or to another system's runtime")),

    row(Linkage, "external internal private weak weak_odr linkonce linkonce_odr common available_externally",
        Honoured("as [linking](linking.md) says")),
    row(Linkage, "extern_weak", Honoured("a declaration whose address is null if no input defines it")),
    row(Linkage, "appending",
        Honoured("`llvm.used` may export a variable; the functions of `llvm.global_ctors` [run once](frontends.md#import)")),

    row(SymbolProperty, "externally_initialized", Honoured("the variable is [exported](#variables)")),
    row(SymbolProperty, "thread_local", Honoured("each work-item has [its own copy](#variables)")),
    row(SymbolProperty, "constant align addrspace alias", Honoured("kept")),
    row(SymbolProperty,
        "hidden protected dso_local dllimport dllexport unnamed_addr local_unnamed_addr section partition comdat \
         code_model prefix",
        Dropped("it speaks to the system's linker, and kopt links the whole program")),
    row(SymbolProperty, "personality gc", Dropped("nothing unwinds, and nothing is collected")),
    row(SymbolProperty, "prologue", Refused("it is machine code that runs before the function")),
    row(SymbolProperty, "ifunc", Refused("no loader runs its resolver")),
    row(SymbolProperty, "module-asm",
        Refused("inline assembly may rely on what the module's own assembly declares, and that is not kept")),

    row(InstructionFlag, "nsw nuw exact inbounds volatile sideeffect fast reassoc nnan ninf nsz arcp contract afn",
        Honoured("kept, but for `contract` on `fptrunc`, and flags on `phi` and `select`")),
    row(InstructionFlag, "disjoint inrange nneg nusw samesign", PROMISE),
    row(InstructionFlag, "weak elementwise", Dropped("the op without it is stronger")),
    row(InstructionFlag, "tail notail alignstack unwind swifterror", ABI),
    row(InstructionFlag, "musttail", Honoured("a plain call; one that forwards variable arguments is refused")),
    row(InstructionFlag, "inteldialect", Refused("assembly with operands is read in the target's default syntax")),

    row(SyncScope, WORK_ITEM_SCOPES, Honoured("`work_item`")),
    row(SyncScope, SUBGROUP_SCOPES, Honoured("`subgroup`")),
    row(SyncScope, WORKGROUP_SCOPES, Honoured("`workgroup`")),
    row(SyncScope, DEVICE_SCOPES, Honoured("`device`")),
    row(SyncScope, "*", Honoured("`system`, which includes every other scope")),

    row(Bundle, "convergencectrl", Dropped("lanes converge as the control flow has them, and no pass changes that")),
    row(Bundle, "deopt funclet gc-live gc-transition jl_roots", Dropped("nothing deoptimizes, unwinds or collects")),
    row(Bundle, "cfguardtarget deactivation-symbol kcfi", INSTRUMENTATION),
    row(Bundle, "align", Dropped("a promise, as is every bundle of `llvm.assume`")),
    row(Bundle, "ptrauth", Refused("the callee's address is signed")),
    row(Bundle, "preallocated", Refused("it builds arguments on the machine's stack")),
    row(Bundle, "clang.arc.attachedcall", Refused("it stands for a call of Objective-C's runtime")),

    row(Attachment, "dbg", Honoured("[locations](linking.md#debug-info)")),
    row(Attachment, "tbaa invariant.load nontemporal llvm.loop",
        Honoured("the type accessed; invariance of global and constant memory; the hint; unrolling")),
    row(Attachment, "reqd_work_group_size", Honoured("the one workgroup size that the kernel takes")),
    row(Attachment, "intel_reqd_sub_group_size", Honoured("the [subgroup size](#subgroup-size)")),
    row(Attachment, "kernel_arg_addr_space", Honoured("the kernel is OpenCL C")),
    row(Attachment, "kernel_arg_base_type kernel_arg_access_qual", Honoured("which parameters are [images](images.md) and samplers")),
    row(Attachment, "julia.constgv", Honoured("the global holds an object of Julia's")),
    row(Attachment, "absolute_symbol", Refused("the symbol must lie at a fixed address")),
    row(Attachment, "intel_reqd_workgroup_walk_order", Refused("it decides which work-items share a subgroup")),
    row(Attachment, "*", Dropped("LLVM lets any pass drop an attachment, and keeps a few only for its linker")),

    row(NamedMetadata, "llvm.module.flags nvvm.annotations spirv.ExecutionMode", Honoured("entry by entry")),
    row(NamedMetadata, "llvm.dbg.cu", Honoured("the module has debug info")),
    row(NamedMetadata, "opencl.ocl.version", Honoured("the module may be OpenCL C")),
    row(NamedMetadata, "*", Dropped("no GPU back end gives it a meaning")),

    row(Annotation,
        "kernel reqntid* maxntid* cluster_dim_* maxclusterrank cluster_max_blocks minctasm maxnreg align grid_constant",
        Honoured("as the attribute that LLVM turns it into")),
    row(Annotation, "managed", Honoured("the variable is [exported](#variables)")),
    row(Annotation, "texture surface sampler rdoimage wroimage rdwrimage", Refused("it is a handle of an image")),

    row(ExecutionMode, "17", Honoured("`LocalSize`: the one workgroup size that the kernel takes")),
    row(ExecutionMode, "35", Honoured("`SubgroupSize`: the [subgroup size](#subgroup-size)")),
    row(ExecutionMode, "4459 4460",
        Honoured("`DenormPreserve`, `DenormFlushToZero`: the [subnormal mode](#subnormal-numbers)")),
    row(ExecutionMode, "18 30 5893", Dropped("`LocalSizeHint`, `VecTypeHint`, `MaxWorkgroupSizeINTEL`: hints")),
    row(ExecutionMode, "31 4461 4462",
        Dropped("`ContractionOff`, `SignedZeroInfNanPreserve`, `RoundingModeRTE`: so it is without fast-math flags")),
    row(ExecutionMode, "4463", Refused("`RoundingModeRTZ`: arithmetic would round toward zero")),

    row(ModuleFlag, "*",
        Honoured("an integer or a string is kept for the passes, and [merged](linking.md) by its own behaviour")),
];

/// The string attributes that only steer one vendor's back end.
pub(crate) const TUNING: &str =
    "nvvm.maxclusterrank nvvm.maxnreg nvvm.minctasm amdgpu-num-sgpr amdgpu-num-vgpr amdgpu-waves-per-eu";

// The names that NVPTX, AMDGPU and SPIR-V give to scopes.
pub(crate) const WORK_ITEM_SCOPES: &str = "singlethread singlethread-one-as work_item";
pub(crate) const SUBGROUP_SCOPES: &str = "wavefront wavefront-one-as subgroup sub_group";
pub(crate) const WORKGROUP_SCOPES: &str = "block workgroup workgroup-one-as";
pub(crate) const DEVICE_SCOPES: &str = "cluster cluster-one-as device agent agent-one-as";
