//! LLVM's own intrinsics as ops. Each takes its operands and then its integer properties as arguments.

use kopt_ir::accept::{Any, I1};
use kopt_ir::props::{Array, Bool, I32Array};
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, Body, Op, OpDef, Result, Type, Value, Verify, op};

use super::control::{parse_bundles, print_bundles, verify_bundles};
use super::{AnyValue, Bools, FastMath, Ints, Lanes, Pointer, Pointers, fits_signature};
use crate::dialects::{immediates, op_table};

pub(super) static OPS: &[&OpDef] = op_table! {
    "llvm.intr.";
    FloatFunction: "sqrt" "floor" "ceil" "trunc" "round" "rint" "nearbyint" "roundeven" "sin" "cos" "tan" "asin" "acos"
        "atan" "sinh" "cosh" "tanh" "exp" "exp2" "exp10" "log" "log2" "log10" "atan2" "pow" "copysign" "minnum" "maxnum"
        "minimum" "maximum" "fma" "fmuladd" "sincos" "frexp" "ldexp" "powi" "vector.reduce.fmax" "vector.reduce.fmin"
        "vector.reduce.fmaximum" "vector.reduce.fminimum";
    IntFunction: "bswap" "bitreverse" "smax" "smin" "umax" "umin" "sadd.sat" "uadd.sat" "ssub.sat" "usub.sat" "sshl.sat"
        "ushl.sat" "fshl" "fshr" "scmp" "ucmp" "lround" "llround" "lrint" "llrint";
    WithOverflow: "uadd.with.overflow" "ssub.with.overflow" "usub.with.overflow" "smul.with.overflow"
        "umul.with.overflow" "vector.reduce.add" "vector.reduce.mul" "vector.reduce.and" "vector.reduce.or"
        "vector.reduce.xor" "vector.reduce.smax" "vector.reduce.smin" "vector.reduce.umax" "vector.reduce.umin"
        "is.constant" "threadlocal.address"
        "vector.interleave2" "vector.deinterleave2";
    OrderedReduction: "vector.reduce.fmul";
    Abs;
    CountZeros: "cttz";
    IsFpClass; Expect; PtrMask; Assume;
    Identity: "launder.invariant.group" "strip.invariant.group";
    Transfer: "memmove" "memset" "memcpy.inline" "memset.inline";
    MaskedLoad: "masked.gather";
    MaskedStore: "masked.scatter"; ExpandLoad; CompressStore;
    Prefetch;
    Trap: "debugtrap";
    OnPointer: "lifetime.end" "stackrestore" "vastart" "vaend";
    StackSave; VaCopy; InvariantStart; InvariantEnd;
    DebugValue: "dbg.declare";
    DebugLabel; ScopeDeclaration;
};

/// One argument of an intrinsic.
#[derive(Clone, Copy)]
pub enum IntrinsicArgument {
    /// An operand.
    Value(Value),
    /// A property.
    Immediate(Attr),
    /// What a masked load gives for the other lanes, if the op does not say.
    Poison(Type),
}

/// The name that LLVM has for the intrinsic `op`, without `llvm.`; or `None` if `op` is none.
pub fn intrinsic_name(def: &OpDef) -> Option<&'static str> {
    Some(match def.name.strip_prefix("llvm.intr.")? {
        "vastart" => "va_start",
        "vaend" => "va_end",
        "vacopy" => "va_copy",
        name => name,
    })
}

/// The arguments of the intrinsic `op`, in LLVM's order.
pub fn intrinsic_arguments(ir: &Body, op: Op) -> Vec<IntrinsicArgument> {
    let name = intrinsic_name(ir.op_def(op)).unwrap_or_default();
    let operands = if name == "assume" { ir.operand_group(op, 0) } else { ir.operands(op) };
    let mut args: Vec<_> = operands.iter().copied().map(IntrinsicArgument::Value).collect();
    let numbers = immediates(ir, op).filter(|&(name, _)| name != "alignment");
    args.extend(numbers.map(|(_, number)| IntrinsicArgument::Immediate(number)));
    match (name, args.len()) {
        ("masked.load" | "masked.gather", 2) => args.push(IntrinsicArgument::Poison(ir.ty(ir.result(op)))),
        ("invariant.start" | "invariant.end", count) => args.swap(count - 2, count - 1),
        _ => {}
    }
    args
}

fn verify_signature(ir: &Body, op: Op) -> Result<()> {
    let typed = |arg| match arg {
        IntrinsicArgument::Value(value) => (ir.ty(value), false),
        IntrinsicArgument::Immediate(number) => (number.ty(ir).unwrap_or(Type::NONE), true),
        IntrinsicArgument::Poison(ty) => (ty, true),
    };
    let args: Vec<_> = intrinsic_arguments(ir, op).into_iter().map(typed).collect();
    let name = intrinsic_name(ir.op_def(op)).unwrap_or_default();
    if fits_signature(ir, name, &args, ir.result_types(op).first().copied()) != Some(true) {
        return Err(ir.error(op, "has operands or a result of types that the intrinsic does not take"));
    }
    super::memory::verify_alignment(ir, op)
}

macro_rules! by_signature {
    ($($op:ty),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Body) -> Result<()> {
                verify_signature(ir, *self)
            }
        }
    )*};
}

by_signature!(
    FloatFunction,
    IntFunction,
    WithOverflow,
    OrderedReduction,
    Abs,
    CountZeros,
    IsFpClass,
    PtrMask
);
by_signature!(Identity, Transfer, MaskedLoad, MaskedStore, ExpandLoad, CompressStore);

/// An intrinsic on floats.
#[op("llvm.intr.fabs")]
#[format("`(` $args `)` attr-dict `:` functional-type($args, $result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct FloatFunction {
    args: Operands<AnyValue>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    result: Output<AnyValue>,
}

/// An intrinsic that gives integers.
#[op("llvm.intr.ctpop")]
#[format("`(` $args `)` attr-dict `:` functional-type($args, $result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct IntFunction {
    args: Operands<AnyValue>,
    result: Output<Ints>,
}

/// An intrinsic that only computes, and has only the generic form.
#[op("llvm.intr.sadd.with.overflow")]
#[traits(PURE)]
#[implements(Verify)]
pub struct WithOverflow {
    args: Operands<AnyValue>,
    result: Output<AnyValue>,
}

/// Combines a start and the lanes of a vector, in order.
#[op("llvm.intr.vector.reduce.fadd")]
#[traits(PURE)]
#[implements(Verify)]
pub struct OrderedReduction {
    args: Operands<AnyValue>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    result: Output<AnyValue>,
}

/// The magnitude of an integer.
#[op("llvm.intr.abs")]
#[traits(PURE)]
#[implements(Verify)]
pub struct Abs {
    value: Operand<Ints>,
    is_int_min_poison: Property<Bool>,
    result: Output<Ints>,
}

/// Counts the zeros at one end of an integer.
#[op("llvm.intr.ctlz")]
#[traits(PURE)]
#[implements(Verify)]
pub struct CountZeros {
    value: Operand<Ints>,
    is_zero_poison: Property<Bool>,
    result: Output<Ints>,
}

/// Whether a float is in one of the classes in `bit`.
#[op("llvm.intr.is.fpclass")]
#[traits(PURE)]
#[implements(Verify)]
pub struct IsFpClass {
    value: Operand<AnyValue>,
    bit: Property<u32>,
    result: Output<Bools>,
}

/// Its first operand, which is likely to be its second.
#[op("llvm.intr.expect")]
#[format("$value `,` $expected attr-dict `:` type($value)")]
#[traits(PURE)]
pub struct Expect {
    value: Operand<Ints>,
    #[same_type(value)]
    expected: Operand<Ints>,
    #[same_type(value)]
    result: Output<Ints>,
}

/// A pointer with only some bits of its address.
#[op("llvm.intr.ptrmask")]
#[format("$args attr-dict `:` functional-type($args, $result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct PtrMask {
    args: Operands<AnyValue>,
    result: Output<Pointer>,
}

/// Its operand.
#[op("llvm.intr.ssa.copy")]
#[format("$value attr-dict `:` type($value)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct Identity {
    value: Operand<AnyValue>,
    #[same_type(value)]
    result: Output<AnyValue>,
}

/// Says that a condition holds.
#[op("llvm.intr.assume")]
#[implements(Syntax, Verify)]
pub struct Assume {
    condition: Operand<I1>,
    bundles: Operands<AnyValue>,
    op_bundle_sizes: Property<Option<I32Array>>,
    op_bundle_tags: Property<Option<Array>>,
}

impl Syntax for Assume {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let condition = p.operand()?;
        parse_bundles(p, op)?;
        let ty = p.enclosed(":", "", Parser::ty)?;
        op.add_operands("condition", &[p.resolve(condition, ty)?]);
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.list(" ", "", [self.condition(ir)], Printer::value);
        print_bundles(ir, p, *self);
        p.text(" : i1");
        p.attr_dict(ir, self, &["op_bundle_sizes", "op_bundle_tags"]);
    }
}

impl Verify for Assume {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_bundles(ir, *self)
    }
}

/// Copies or fills bytes. The `inline` forms have their number in `len`.
#[op("llvm.intr.memcpy")]
#[implements(Verify)]
pub struct Transfer {
    args: Operands<AnyValue>,
    len: Property<Option<Attr>>,
    #[name("isVolatile")]
    is_volatile: Property<Bool>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
    access_groups: Property<Option<Array>>,
    alias_scopes: Property<Option<Array>>,
    noalias_scopes: Property<Option<Array>>,
    tbaa: Property<Option<Array>>,
}

/// Reads the lanes that a mask picks.
#[op("llvm.intr.masked.load")]
#[format("$args attr-dict `:` functional-type($args, $result)")]
#[effects(read)]
#[implements(Verify)]
pub struct MaskedLoad {
    args: Operands<AnyValue>,
    alignment: Property<u32>,
    nontemporal: Property<bool>,
    result: Output<Lanes>,
}

/// Writes the lanes that a mask picks.
#[op("llvm.intr.masked.store")]
#[format("$value `,` $address `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($address)")]
#[effects(write)]
#[implements(Verify)]
pub struct MaskedStore {
    value: Operand<Lanes>,
    address: Operand<Pointers>,
    mask: Operand<Bools>,
    alignment: Property<u32>,
}

/// Reads consecutive elements into the lanes that a mask picks.
#[op("llvm.intr.masked.expandload")]
#[effects(read)]
#[implements(Verify)]
pub struct ExpandLoad {
    args: Operands<AnyValue>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
    result: Output<Lanes>,
}

/// Writes the lanes that a mask picks to consecutive elements.
#[op("llvm.intr.masked.compressstore")]
#[effects(write)]
#[implements(Verify)]
pub struct CompressStore {
    args: Operands<AnyValue>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
}

/// A hint that memory will be accessed.
#[op("llvm.intr.prefetch")]
pub struct Prefetch {
    address: Operand<Pointer>,
    rw: Property<u32>,
    hint: Property<u32>,
    cache: Property<u32>,
}

/// Raises an exception.
#[op("llvm.intr.trap")]
#[format("attr-dict")]
pub struct Trap {}

/// An intrinsic that takes one pointer and gives nothing.
#[op("llvm.intr.lifetime.start")]
#[format("$address attr-dict `:` type($address)")]
pub struct OnPointer {
    address: Operand<Pointer>,
}

/// The top of the stack.
#[op("llvm.intr.stacksave")]
#[format("attr-dict `:` type($result)")]
pub struct StackSave {
    result: Output<Pointer>,
}

/// Copies a list of variable arguments.
#[op("llvm.intr.vacopy")]
#[format("$source `to` $dest attr-dict `:` type($dest) `,` type($source)")]
pub struct VaCopy {
    dest: Operand<Pointer>,
    source: Operand<Pointer>,
}

/// Says that bytes do not change from here on.
#[op("llvm.intr.invariant.start")]
#[format("$size `,` $address attr-dict `:` type($address)")]
pub struct InvariantStart {
    address: Operand<Pointer>,
    size: Property<i64>,
    #[fixed]
    result: Output<GenericPointer>,
}

/// Undoes `llvm.intr.invariant.start`.
#[op("llvm.intr.invariant.end")]
#[format("$start `,` $size `,` $address attr-dict `:` type($address)")]
pub struct InvariantEnd {
    start: Operand<GenericPointer>,
    address: Operand<Pointer>,
    size: Property<i64>,
}

kopt_ir::constraints! {
    pub GenericPointer "!llvm.ptr" = only |cx| super::pointer(cx, 0);
}

/// Tells a debugger the value or the address of a variable. It is dropped.
#[op("llvm.intr.dbg.value")]
#[format("$variable ($expression^)? `=` $value `:` type($value) attr-dict")]
pub struct DebugValue {
    value: Operand<Any>,
    #[name("varInfo")]
    variable: Property<Attr>,
    #[name("locationExpr")]
    expression: Property<Option<Attr>>,
}

/// Tells a debugger of a label. It is dropped.
#[op("llvm.intr.dbg.label")]
#[format("$label attr-dict")]
pub struct DebugLabel {
    label: Property<Attr>,
}

/// Starts a scope in which accesses do not alias. It is dropped.
#[op("llvm.intr.experimental.noalias.scope.decl")]
#[format("$scope attr-dict")]
pub struct ScopeDeclaration {
    scope: Property<Attr>,
}
