//! The keywords, flags and attributes of LLVM's ops.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{
    Attr, AttrKind, Context, Param, ParamDef, ParamKind, ParametricDef, Params, Result, Type, keyword_enum,
    keyword_flags,
};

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
        C = "ccc", Fast = "fastcc", Cold = "coldcc", Ghc = "cc_10", Hipe = "cc_11", AnyReg = "anyregcc",
        PreserveMost = "preserve_mostcc", PreserveAll = "preserve_allcc", Swift = "swiftcc",
        CxxFastTls = "cxx_fast_tlscc", Tail = "tailcc", CFGuardCheck = "cfguard_checkcc", SwiftTail = "swifttailcc",
        X86StdCall = "x86_stdcallcc", X86FastCall = "x86_fastcallcc", ArmApcs = "arm_apcscc", ArmAapcs = "arm_aapcscc",
        ArmAapcsVfp = "arm_aapcs_vfpcc", Msp430Intr = "msp430_intrcc", X86ThisCall = "x86_thiscallcc",
        PtxKernel = "ptx_kernelcc", PtxDevice = "ptx_devicecc", SpirFunction = "spir_funccc",
        SpirKernel = "spir_kernelcc", IntelOclBi = "intel_ocl_bicc", X8664SysV = "x86_64_sysvcc", Win64 = "win64cc",
        X86VectorCall = "x86_vectorcallcc", Hhvm = "hhvmcc", HhvmC = "hhvm_ccc", X86Intr = "x86_intrcc",
        AvrIntr = "avr_intrcc", AvrSignal = "avr_signalcc", AvrBuiltin = "avr_builtincc", AmdgpuVs = "amdgpu_vscc",
        AmdgpuGs = "amdgpu_gscc", AmdgpuPs = "amdgpu_pscc", AmdgpuCs = "amdgpu_cscc", AmdgpuKernel = "amdgpu_kernelcc",
        X86RegCall = "x86_regcallcc", AmdgpuHs = "amdgpu_hscc", Msp430Builtin = "msp430_builtincc",
        AmdgpuLs = "amdgpu_lscc", AmdgpuEs = "amdgpu_escc", AArch64VectorCall = "aarch64_vectorcallcc",
        AArch64SveVectorCall = "aarch64_sve_vectorcallcc", WasmEmscriptenInvoke = "wasm_emscripten_invokecc",
        AmdgpuGfx = "amdgpu_gfxcc", M68kIntr = "m68k_intrcc",
    }
}

impl Convention {
    /// Its number in LLVM IR.
    pub fn number(self) -> u32 {
        let mut numbers = [0..=0, 8..=11, 13..=20, 64..=72, 75..=101].into_iter().flatten();
        numbers.nth(self as usize).expect("a number for each convention")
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

/// Whether `attr` is one of those that are only carried through, as text.
pub(super) fn is_carried(cx: &Context, attr: Attr) -> bool {
    matches!(attr.kind(cx), AttrKind::Opaque(..))
}

/// `#llvm.dereferenceable<bytes = 8, mayBeNull = true>`
pub static DEREFERENCEABLE: ParametricDef = ParametricDef::with_syntax(
    "llvm.dereferenceable",
    "How many bytes may be read through a pointer.",
    ParamSyntax { parse: parse_dereferenceable, print: print_dereferenceable },
);

fn parse_dereferenceable(p: &mut Parser) -> Result<Params> {
    p.enclosed("<", ">", |p| {
        p.expect("bytes")?;
        let bytes = p.enclosed("=", "", Parser::integer)?;
        let mut may_be_null = 0;
        if p.eat(",") {
            p.expect("mayBeNull")?;
            may_be_null = p.enclosed("=", "", |p| p.keyword_of(&["false", "true"]))?;
        }
        Ok(Params::from_slice(&[Param::Int(bytes), Param::Int(may_be_null as i64)]))
    })
}

fn print_dereferenceable(p: &mut Printer, params: &[Param]) {
    let may_be_null = if params[1].int() == 0 { "" } else { ", mayBeNull = true" };
    p.display(format_args!("<bytes = {}{may_be_null}>", params[0].int()));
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
