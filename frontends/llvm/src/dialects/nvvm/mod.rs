//! The `nvvm` dialect: NVIDIA's intrinsics, as far as chips before Hopper have them, and the registers of clusters.

mod matrices;

use kopt_ir::accept::{Any, I1, I32};
use kopt_ir::props::{Bool, Truth};
use kopt_ir::text::{ParamSyntax, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{
    Attr, AttrKind, Body, Dialect, Ident, OpDef, ParamDef, ParamKind, ParametricDef, Result, Type, Verify,
    constraints, keyword_enum, op,
};
pub use matrices::*;

use super::llvm::{self, AnyValue, CONSTANT_RANGE, Ints, literal_struct};
use super::{op_table, target};

/// The `nvvm` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&TARGET, &SHAPE, &TILE_SHAPE],
    enums: &[
        Reduction::DEF,
        ShuffleKind::DEF,
        VoteKind::DEF,
        MatchKind::DEF,
        ReduxKind::DEF,
        MemScope::DEF,
        CacheModifier::DEF,
        PermuteMode::DEF,
        Signedness::DEF,
        Layout::DEF,
        MmaElement::DEF,
        Fragment::DEF,
        Overflow::DEF,
        TileElement::DEF,
    ],
    ..Dialect::new(
        "nvvm",
        "NVIDIA's intrinsics, as in upstream MLIR. `import-llvm` replaces them.",
        &[REGISTERS, OPS],
    )
};

static REGISTERS: &[&OpDef] = op_table! {
    "nvvm.read.ptx.sreg.";
    Register: "tid.y" "tid.z" "ntid.x" "ntid.y" "ntid.z" "ctaid.x" "ctaid.y" "ctaid.z" "nctaid.x" "nctaid.y" "nctaid.z"
        "laneid" "warpsize" "nwarpid" "nsmid" "gridid" "lanemask.eq" "lanemask.le" "lanemask.lt" "lanemask.ge"
        "lanemask.gt" "dynamic.smem.size" "total.smem.size" "clusterid.x" "clusterid.y" "clusterid.z" "nclusterid.x"
        "nclusterid.y" "nclusterid.z" "cluster.ctaid.x" "cluster.ctaid.y" "cluster.ctaid.z" "cluster.nctaid.x"
        "cluster.nctaid.y" "cluster.nctaid.z" "cluster.ctarank" "cluster.nctarank";
    Clock: "clock64" "globaltimer" "globaltimer.lo" "warpid" "smid";
};

static OPS: &[&OpDef] = op_table! {
    "nvvm.";
    Plain: "cp.async.commit.group" "exit" "breakpoint";
    Barrier; BarrierArrive; WarpBarrier; MemoryBarrier; Nanosleep;
    Shuffle; Vote; Match; Redux; Elect;
    Rcp; Permute; Dot4; Dot2;
    CopyAsync; WaitGroup;
    LdMatrix; StMatrix; WmmaLoad; WmmaStore; WmmaMma; MmaSync;
    InlinePtx;
};

/// `#nvvm.target<O = 3, chip = "sm_80", features = "+ptx80">`
pub static TARGET: ParametricDef = ParametricDef::with_syntax(
    "nvvm.target",
    "Says that a `gpu.module` is for NVIDIA's chips, and so for subgroups of 32 lanes.",
    ParamSyntax { parse: |p| target::parse(p, false), print: target::print },
);

/// `#nvvm.shape<m = 16, n = 8, k = 16>`
pub static SHAPE: ParametricDef = ParametricDef::new(
    "nvvm.shape",
    "The sizes of a product of matrices.",
    &[
        ParamDef::labelled("m", ParamKind::Int),
        ParamDef::labelled("n", ParamKind::Int),
        ParamDef::labelled("k", ParamKind::Int),
    ],
);

/// `#nvvm.ld_st_matrix_shape<m = 8, n = 8>`
pub static TILE_SHAPE: ParametricDef = ParametricDef::new(
    "nvvm.ld_st_matrix_shape",
    "The sizes of a tile.",
    &[ParamDef::labelled("m", ParamKind::Int), ParamDef::labelled("n", ParamKind::Int)],
);

keyword_enum! {
    /// What a barrier makes of its threads' predicates.
    pub enum Reduction("nvvm.reduction", Angled) { Popc = "popc", And = "and", Or = "or" }
}
keyword_enum! {
    /// The mode of `shfl`.
    pub enum ShuffleKind("nvvm.shfl_kind", Spaced) { Butterfly = "bfly", Up = "up", Down = "down", Index = "idx" }
}
keyword_enum! {
    /// The mode of `vote`.
    pub enum VoteKind("nvvm.vote_sync_kind", Spaced) { Any = "any", All = "all", Ballot = "ballot", Uniform = "uni" }
}
keyword_enum! {
    /// The mode of `match`.
    pub enum MatchKind("nvvm.match_sync_kind", Spaced) { Any = "any", All = "all" }
}
keyword_enum! {
    /// The operation of `redux`.
    pub enum ReduxKind("nvvm.redux_kind", Spaced) {
        Add = "add", And = "and", Max = "max", Min = "min", Or = "or", UMax = "umax", UMin = "umin", Xor = "xor",
        FMin = "fmin", FMax = "fmax",
    }
}
keyword_enum! {
    /// The threads for which accesses are ordered.
    pub enum MemScope("nvvm.mem_scope", Angled) { Cta = "cta", Cluster = "cluster", Gpu = "gpu", System = "sys" }
}
keyword_enum! {
    /// Where a load is cached.
    pub enum CacheModifier("nvvm.load_cache_modifier", Spaced) { All = "ca", Global = "cg", Streaming = "cs", LastUse = "lu", Never = "cv" }
}
keyword_enum! {
    /// The mode of `prmt`.
    pub enum PermuteMode("nvvm.permute_mode", Angled) {
        Default = "default", Forward = "f4e", Backward = "b4e", Replicate8 = "rc8", ClampLeft = "ecl", ClampRight = "ecr",
        Replicate16 = "rc16",
    }
}
keyword_enum! {
    /// How a factor of a dot product is extended.
    pub enum Signedness("nvvm.dot_accumulate_type", Angled) { Signed = "signed", Unsigned = "unsigned" }
}
keyword_enum! {
    /// The order of a matrix's elements.
    pub enum Layout("nvvm.mma_layout", Angled) { Row = "row", Column = "col" }
}
keyword_enum! {
    /// The type of a matrix's elements.
    pub enum MmaElement("nvvm.mma_type", Angled) {
        F16 = "f16", F32 = "f32", Tf32 = "tf32", Bf16 = "bf16", S8 = "s8", U8 = "u8", S32 = "s32", S4 = "s4", U4 = "u4",
        F64 = "f64", E4m3 = "e4m3", E5m2 = "e5m2",
    }
}
keyword_enum! {
    /// The place of a matrix in `C += A * B`.
    pub enum Fragment("nvvm.mma_frag", Angled) { A = "a", B = "b", C = "c" }
}
keyword_enum! {
    /// What a sum of integers does that does not fit.
    pub enum Overflow("nvvm.mma_int_overflow", Angled) { Saturates = "satfinite", Wraps = "wrapped" }
}
keyword_enum! {
    /// The type of a tile's elements.
    pub enum TileElement("nvvm.ld_st_matrix_elt_type", Angled) { B16 = "b16" }
}

constraints! {
    pub F32 "f32" = only |_| Type::F32;
    pub Word "i32 or f32" = |_, ty| ty == Type::I32 || ty == Type::F32;
    pub SharedPointer "!llvm.ptr<3>" = only |cx| llvm::pointer(cx, 3);
    pub GlobalPointer "!llvm.ptr<1>" = only |cx| llvm::pointer(cx, 1);
}

/// A special register that keeps its value.
#[op("nvvm.read.ptx.sreg.tid.x")]
#[traits(PURE)]
#[implements(Syntax)]
pub struct Register {
    range: Property<Option<Attr>>,
    result: Output<Ints>,
}

/// A special register that changes.
#[op("nvvm.read.ptx.sreg.clock")]
#[implements(Syntax)]
pub struct Clock {
    range: Property<Option<Attr>>,
    result: Output<Ints>,
}

/// Implements the form `range <i32, 0, 64> {attributes} : type`.
macro_rules! register_syntax {
    ($($op:ty),*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut kopt_ir::text::Parser, op: &mut kopt_ir::text::ParsedOp) -> kopt_ir::Result<()> {
                $crate::dialects::nvvm::parse_register(p, op)
            }

            fn print(self, ir: &kopt_ir::Body, p: &mut kopt_ir::text::Printer) {
                $crate::dialects::nvvm::print_register(ir, p, *self);
            }
        }
    )*};
}
pub(super) use register_syntax;

register_syntax!(Register, Clock);

pub(super) fn parse_register(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
    if p.eat("range") {
        op.set::<Attr>("range", Attr::dialect(p.cx(), &CONSTANT_RANGE, &p.params(&CONSTANT_RANGE)?));
    }
    p.attr_dict(op)?;
    op.results.push(p.enclosed(":", "", Parser::ty)?);
    Ok(())
}

pub(super) fn print_register(ir: &Body, p: &mut Printer, op: kopt_ir::Op) {
    if let Some(AttrKind::Dialect(range)) = ir.named_attr(op, "range").map(|range| range.kind(ir)) {
        p.text(" range ");
        p.params(range);
    }
    p.attr_dict(ir, op, &["range"]);
    p.list(" : ", "", ir.result_types(op), Printer::ty);
}

/// An instruction without operands.
#[op("nvvm.barrier0")]
#[format("attr-dict")]
#[traits(CONVERGENT)]
pub struct Plain {}

/// `bar.sync`, or with a `#nvvm.reduction` `bar.red`.
#[op("nvvm.barrier")]
#[format(
    "(`id` `=` $id^)? (`number_of_threads` `=` $threads^)? ($reduction^ $predicate)? (`->` type($result)^)? attr-dict"
)]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct Barrier {
    id: OptionalOperand<I32>,
    threads: OptionalOperand<I32>,
    predicate: OptionalOperand<I32>,
    #[name("reductionOp")]
    reduction: Property<Option<Attr>>,
    result: OptionalOutput<I32>,
}

impl Barrier {
    /// What it makes of the predicates.
    pub fn operation(self, ir: &Body) -> Option<Reduction> {
        match *self.reduction(ir)?.kind(ir) {
            AttrKind::Enum(def, number) if def == Reduction::DEF => Some(Reduction::ALL[number as usize]),
            _ => None,
        }
    }
}

impl Verify for Barrier {
    fn verify(self, ir: &Body) -> Result<()> {
        let reduces = self.reduction(ir).is_some();
        let parts = [self.operation(ir).is_some(), self.predicate(ir).is_some(), self.result(ir).is_some()];
        let problem = if self.threads(ir).is_some() && self.id(ir).is_none() {
            "barrier id is missing, it should be set between 0 to 15"
        } else if parts != [reduces; 3] {
            "needs a reduction, a predicate and a result together"
        } else if reduces && self.id(ir).is_some() {
            "reduction are only available when id is 0"
        } else {
            return Ok(());
        };
        Err(ir.error(self, problem))
    }
}

/// `bar.arrive`
#[op("nvvm.barrier.arrive")]
#[format("(`id` `=` $id^)? `number_of_threads` `=` $threads attr-dict")]
#[traits(CONVERGENT)]
pub struct BarrierArrive {
    id: OptionalOperand<I32>,
    threads: Operand<I32>,
}

/// `bar.warp.sync`
#[op("nvvm.bar.warp.sync")]
#[format("$mask attr-dict `:` type($mask)")]
#[traits(CONVERGENT)]
pub struct WarpBarrier {
    mask: Operand<I32>,
}

/// `membar`
#[op("nvvm.memory.barrier")]
#[format("` ` `<` $scope `>` attr-dict")]
pub struct MemoryBarrier {
    scope: Property<MemScope>,
}

/// `nanosleep`
#[op("nvvm.nanosleep")]
#[format("attr-dict $duration")]
pub struct Nanosleep {
    duration: Operand<I32>,
}

fn expect_result(ir: &Body, op: kopt_ir::Op, wanted: Type) -> Result<()> {
    if ir.ty(ir.result(op)) != wanted {
        return Err(ir.error(op, format!("expected the result type '{}'", wanted.display(ir))));
    }
    Ok(())
}

/// `shfl.sync`
#[op("nvvm.shfl.sync")]
#[format("$kind $mask `,` $value `,` $offset `,` $clamp attr-dict `:` type($value) `->` type($result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct Shuffle {
    mask: Operand<I32>,
    value: Operand<Word>,
    offset: Operand<I32>,
    clamp: Operand<I32>,
    kind: Property<ShuffleKind>,
    #[name("return_value_and_is_valid")]
    gives_validity: Property<bool>,
    result: Output<AnyValue>,
}

impl Verify for Shuffle {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = ir.ty(self.value(ir));
        expect_result(
            ir,
            *self,
            if self.gives_validity(ir) { literal_struct(ir, &[ty, Type::I1]) } else { ty },
        )
    }
}

/// `vote.sync`
#[op("nvvm.vote.sync")]
#[format("$kind $mask `,` $predicate attr-dict `->` type($result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct Vote {
    mask: Operand<I32>,
    predicate: Operand<I1>,
    kind: Property<VoteKind>,
    result: Output<Ints>,
}

impl Verify for Vote {
    fn verify(self, ir: &Body) -> Result<()> {
        expect_result(ir, *self, if self.kind(ir) == VoteKind::Ballot { Type::I32 } else { Type::I1 })
    }
}

constraints! {
    pub Matched "i32 or i64" = |_, ty| ty == Type::I32 || ty == Type::I64;
}

/// `match.sync`
#[op("nvvm.match.sync")]
#[format("$kind $mask `,` $value attr-dict `:` type($value) `->` type($result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct Match {
    mask: Operand<I32>,
    value: Operand<Matched>,
    kind: Property<MatchKind>,
    result: Output<AnyValue>,
}

impl Verify for Match {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_all = self.kind(ir) == MatchKind::All;
        expect_result(ir, *self, if is_all { literal_struct(ir, &[Type::I32, Type::I1]) } else { Type::I32 })
    }
}

/// `redux.sync`
#[op("nvvm.redux.sync")]
#[format("$kind $value `,` $mask attr-dict `:` type($value) `->` type($result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct Redux {
    value: Operand<Word>,
    mask: Operand<I32>,
    kind: Property<ReduxKind>,
    abs: Property<Truth>,
    nan: Property<Truth>,
    #[same_type(value)]
    result: Output<Word>,
}

impl Verify for Redux {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_float = self.kind(ir) >= ReduxKind::FMin;
        if !is_float && (self.abs(ir) || self.nan(ir)) {
            return Err(ir.error(self, "has 'abs' and 'nan' only for f32"));
        }
        expect_result(ir, *self, if is_float { Type::F32 } else { Type::I32 })
    }
}

/// `elect.sync`
#[op("nvvm.elect.sync")]
#[format("($mask^)? attr-dict `->` type($result)")]
#[traits(CONVERGENT)]
pub struct Elect {
    mask: OptionalOperand<I32>,
    result: Output<I1>,
}

/// `rcp.approx.ftz.f32`
#[op("nvvm.rcp.approx.ftz.f")]
#[format("$value attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct Rcp {
    value: Operand<F32>,
    result: Output<F32>,
}

/// `prmt`
#[op("nvvm.prmt")]
#[format("` ` `<` $mode `>` $selector `,` $low (`,` $high^)? attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct Permute {
    low: Operand<I32>,
    high: OptionalOperand<I32>,
    selector: Operand<I32>,
    mode: Property<PermuteMode>,
    result: Output<I32>,
}

impl Verify for Permute {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.high(ir).is_some() != (self.mode(ir) <= PermuteMode::Backward) {
            return Err(
                ir.error(self, "takes a high word in the modes 'default', 'f4e' and 'b4e', and in no other")
            );
        }
        Ok(())
    }
}

constraints! {
    pub FourBytes "vector<4xi8>" = only |cx| Type::vector(cx, 4, Type::I8);
    pub TwoHalves "vector<2xi16>" = only |cx| Type::vector(cx, 2, Type::I16);
}

/// `dp4a`
#[op("nvvm.dot.accumulate.4way")]
#[format("$a ` ` `<` $a_type `>` `,` $b ` ` `<` $b_type `>` `,` $c attr-dict `:` type($a) `,` type($b)")]
#[traits(PURE)]
pub struct Dot4 {
    a: Operand<FourBytes>,
    b: Operand<FourBytes>,
    c: Operand<I32>,
    a_type: Property<Signedness>,
    b_type: Property<Signedness>,
    #[fixed]
    result: Output<I32>,
}

/// `dp2a`
#[op("nvvm.dot.accumulate.2way")]
#[format("$a ` ` `<` $a_type `>` `,` $b ` ` `<` $b_type `>` `,` $c attr-dict `:` type($a) `,` type($b)")]
#[traits(PURE)]
pub struct Dot2 {
    a: Operand<TwoHalves>,
    b: Operand<FourBytes>,
    c: Operand<I32>,
    a_type: Property<Signedness>,
    b_type: Property<Signedness>,
    b_hi: Property<Bool>,
    #[fixed]
    result: Output<I32>,
}

/// `cp.async`
#[op("nvvm.cp.async.shared.global")]
#[format("$dst `,` $src `,` $size `,` `cache` `=` $modifier (`,` $available^)? attr-dict `:` type(operands)")]
#[implements(Verify)]
pub struct CopyAsync {
    dst: Operand<SharedPointer>,
    src: Operand<GlobalPointer>,
    available: OptionalOperand<I32>,
    size: Property<u32>,
    modifier: Property<CacheModifier>,
}

impl Verify for CopyAsync {
    fn verify(self, ir: &Body) -> Result<()> {
        match (self.modifier(ir), self.size(ir)) {
            (CacheModifier::All, 4 | 8 | 16) | (CacheModifier::Global, 16) => Ok(()),
            _ => Err(ir.error(self, "copies 4, 8 or 16 bytes with the cache modifier 'ca', or 16 with 'cg'")),
        }
    }
}

/// `cp.async.wait_group`
#[op("nvvm.cp.async.wait.group")]
#[format("$n attr-dict")]
pub struct WaitGroup {
    n: Property<u32>,
}

/// Inline PTX, in which `{$w0}` is the first result and `{$r0}` the first operand.
#[op("nvvm.inline_ptx")]
#[format(
    "$code (`ro` `(` $read^ `:` type($read) `)`)? (`rw` `(` $updated^ `:` type($updated) `)`)? (`,` `predicate` `=` $predicate^)? attr-dict (`->` type($results)^)?"
)]
#[traits(CONVERGENT)]
pub struct InlinePtx {
    read: Operands<Any>,
    updated: Operands<Any>,
    predicate: OptionalOperand<I1>,
    #[name("ptxCode")]
    code: Property<Ident>,
    results: Outputs<Any>,
}
