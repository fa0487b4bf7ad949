//! The keywords, flags and attributes of LLVM's ops.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Param, ParamDef, ParamKind, ParametricDef, Params, Result, Type, keyword_enum, keyword_flags};

keyword_flags! {
    /// The liberties that may be taken with a floating-point op. The bits are those of `arith`'s.
    pub struct FastMath("llvm.fastmath") {
        FAST = 127, "fast";
        NNAN = 2, "nnan";
        NINF = 4, "ninf";
        NSZ = 8, "nsz";
        ARCP = 16, "arcp";
        CONTRACT = 32, "contract";
        AFN = 64, "afn";
        REASSOC = 1, "reassoc";
    }
}

keyword_enum! {
    /// What a linker does with a symbol.
    pub enum Linkage("llvm.linkage", Angled) {
        External = "external", AvailableExternally = "available_externally", Linkonce = "linkonce",
        LinkonceOdr = "linkonce_odr", Weak = "weak", WeakOdr = "weak_odr", Appending = "appending",
        Internal = "internal", Private = "private", ExternWeak = "extern_weak", Common = "common",
    }
}

keyword_enum! {
    /// A calling convention.
    pub enum Convention("llvm.cconv", Angled) {
        C = "ccc", Fast = "fastcc", Cold = "coldcc", PreserveMost = "preserve_mostcc", PreserveAll = "preserve_allcc",
        Swift = "swiftcc", Tail = "tailcc", PtxKernel = "ptx_kernelcc", PtxDevice = "ptx_devicecc",
        SpirFunction = "spir_funccc", SpirKernel = "spir_kernelcc", AmdgpuKernel = "amdgpu_kernelcc",
        AmdgpuGfx = "amdgpu_gfxcc",
    }
}

impl Convention {
    /// Its number in LLVM IR.
    pub fn number(self) -> u32 {
        [0, 8, 9, 14, 15, 16, 18, 71, 72, 75, 76, 91, 100][self as usize]
    }
}

keyword_enum! {
    /// Whether a call may or must reuse its caller's frame.
    pub enum TailCall("llvm.tailcallkind", Angled) { Plain = "none", NoTail = "notail", MustTail = "musttail", Tail = "tail" }
}

keyword_enum! {
    /// Who else sees a symbol after linking.
    pub enum Visibility("llvm.visibility", Number(Type::I64)) { Default = "default", Hidden = "hidden", Protected = "protected" }
}

keyword_enum! {
    /// Whether the address of a symbol matters.
    pub enum UnnamedAddr("llvm.unnamed_addr", Number(Type::I64)) { Named = "none", Local = "local_unnamed_addr", Global = "unnamed_addr" }
}

keyword_enum! {
    /// How an access orders those around it.
    pub enum Ordering("llvm.atomic_ordering", Number(Type::I64)) {
        NotAtomic = "not_atomic", Unordered = "unordered", Monotonic = "monotonic",
        /// LLVM keeps this number free.
        Consume = "consume",
        Acquire = "acquire", Release = "release", AcqRel = "acq_rel", SeqCst = "seq_cst",
    }
}

keyword_enum! {
    /// What `llvm.atomicrmw` computes.
    pub enum AtomicOp("llvm.atomic_bin_op", Number(Type::I64)) {
        Exchange = "xchg", Add = "add", Sub = "sub", And = "_and", Nand = "nand", Or = "_or", Xor = "_xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin", FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin",
        IncWrap = "uinc_wrap", DecWrap = "udec_wrap", SubIfFits = "usub_cond", SubSaturating = "usub_sat",
        FMaximum = "fmaximum", FMinimum = "fminimum",
    }
}

keyword_enum! {
    /// How floats are compared, in the order of `arith`'s predicates.
    pub enum FloatPredicate("llvm.fcmp_predicate", Number(Type::I64)) {
        False = "_false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", Uno = "uno", True = "_true",
    }
}

keyword_enum! {
    /// The syntax of inline assembly for x86.
    pub enum AsmDialect("llvm.asm_dialect", Number(Type::I64)) { Att = "att", Intel = "intel" }
}

/// `#llvm.constant_range<i32, 0, 64>`
pub static CONSTANT_RANGE: ParametricDef = ParametricDef::new(
    "llvm.constant_range",
    "The least value of an integer, and the first that it does not reach.",
    &[ParamDef::bare(ParamKind::Type), ParamDef::bare(ParamKind::Int), ParamDef::bare(ParamKind::Int)],
);

/// `#llvm.target_features<["+ptx80"]>`
pub static TARGET_FEATURES: ParametricDef = ParametricDef::with_syntax(
    "llvm.target_features",
    "What a function's target has or lacks.",
    ParamSyntax { parse: parse_features, print: print_features },
);

fn parse_features(p: &mut Parser) -> Result<Params> {
    let mut features = Params::new();
    p.enclosed("<", ">", |p| {
        p.list("[", "]", |p| {
            let loc = p.loc();
            let feature = p.string()?;
            let text = feature.as_str(p.cx());
            if !text.starts_with(['+', '-']) || text.contains(',') {
                return Err(p.error("a target feature starts with '+' or '-', and has no ','").at(loc));
            }
            features.push(Param::Text(feature));
            Ok(())
        })
    })?;
    Ok(features)
}

fn print_features(p: &mut Printer, features: &[Param]) {
    p.list("<[", "]>", features, |p, feature| p.string(feature.text().as_str(p.cx())));
}

/// `#llvm.zero`
pub static ZERO: ParametricDef = ParametricDef::new("llvm.zero", "A constant whose bits are all zero.", &[]);
/// `#llvm.undef`
pub static UNDEF: ParametricDef =
    ParametricDef::new("llvm.undef", "A constant whose bits are undefined.", &[]);
/// `#llvm.poison`
pub static POISON: ParametricDef = ParametricDef::new("llvm.poison", "A constant that is poison.", &[]);

/// How linking merges a module flag.
pub const FLAG_BEHAVIOURS: &[&str] =
    &["error", "warning", "require", "override", "append", "append_unique", "max", "min"];

/// `#llvm.mlir.module_flag<max, "nvvm-reflect-ftz", 1 : i32>`
pub static MODULE_FLAG: ParametricDef = ParametricDef::new(
    "llvm.mlir.module_flag",
    "One of LLVM's module flags: how linking merges it, its name and its value.",
    &[
        ParamDef::bare(ParamKind::Keyword(FLAG_BEHAVIOURS)),
        ParamDef::bare(ParamKind::Text),
        ParamDef::bare(ParamKind::Attr),
    ],
);
