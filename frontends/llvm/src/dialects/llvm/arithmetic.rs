//! Instructions that only compute.

use kopt_dialects::arith::{IntPredicate, Overflow};
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Body, Context, EnumDef, Op, Result, Type, Verify, op};

use super::{AnyValue, Bools, FastMath, FloatPredicate, Floats, Ints, Stored, address_space, lane};
use crate::dialects::keyword;

/// Integer arithmetic that may have overflow flags.
#[op("llvm.add")]
#[traits(PURE)]
#[implements(Syntax)]
pub struct Add {
    #[same_type(result)]
    lhs: Operand<Ints>,
    #[same_type(result)]
    rhs: Operand<Ints>,
    #[name("overflowFlags")]
    overflow: Property<Option<u32>>,
    result: Output<Ints>,
}

const OVERFLOW: &str = "overflowFlags";

/// The overflow flags of `op`. Upstream holds them as a number.
pub fn overflow(ir: &Body, op: Op) -> Overflow {
    Overflow::from_bits_truncate(
        ir.named_attr(op, OVERFLOW).and_then(|bits| bits.as_i64(ir)).unwrap_or(0) as u32
    )
}

/// `overflow<nsw> {attributes} : type`
fn parse_flags_and_type(p: &mut Parser, op: &mut ParsedOp) -> Result<Type> {
    if p.eat("overflow") {
        op.set::<u32>(OVERFLOW, p.enclosed("<", ">", |p| p.keywords(Overflow::DEF))?);
    }
    p.attr_dict(op)?;
    p.enclosed(":", "", Parser::ty)
}

fn print_with_flags(ir: &Body, p: &mut Printer, op: Op) {
    p.text(" ");
    p.values(ir.operands(op));
    if !overflow(ir, op).is_empty() {
        p.list(" overflow<", ">", [overflow(ir, op).bits()], |p, bits| p.keywords(Overflow::DEF, bits));
    }
    p.attr_dict(ir, op, &[OVERFLOW]);
    p.text(" : ");
    p.value_types(ir, &ir.operands(op)[..1]);
}

impl Syntax for Add {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let names = [p.operand()?, p.enclosed(",", "", Parser::operand)?];
        let ty = parse_flags_and_type(p, op)?;
        op.add_operands("lhs", &[p.resolve(names[0], ty)?]);
        op.add_operands("rhs", &[p.resolve(names[1], ty)?]);
        op.results.push(ty);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_with_flags(ir, p, *self);
    }
}

/// A division or a right shift, which may be `exact`.
#[op("llvm.udiv")]
#[format("(`exact` $exact^)? $lhs `,` $rhs attr-dict `:` type($result)")]
#[traits(NO_EFFECT)]
pub struct UDiv {
    #[same_type(result)]
    lhs: Operand<Ints>,
    #[same_type(result)]
    rhs: Operand<Ints>,
    #[name("isExact")]
    exact: Property<bool>,
    result: Output<Ints>,
}

/// Integer arithmetic that has no flags.
#[op("llvm.urem")]
#[format("$lhs `,` $rhs attr-dict `:` type($result)")]
#[traits(NO_EFFECT)]
pub struct URem {
    #[same_type(result)]
    lhs: Operand<Ints>,
    #[same_type(result)]
    rhs: Operand<Ints>,
    result: Output<Ints>,
}

/// The bits that are set in either operand.
#[op("llvm.or")]
#[format("(`disjoint` $disjoint^)? $lhs `,` $rhs attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct Or {
    #[same_type(result)]
    lhs: Operand<Ints>,
    #[same_type(result)]
    rhs: Operand<Ints>,
    #[name("isDisjoint")]
    disjoint: Property<bool>,
    result: Output<Ints>,
}

/// Floating-point arithmetic.
#[op("llvm.fadd")]
#[format("$lhs `,` $rhs attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct FAdd {
    #[same_type(result)]
    lhs: Operand<Floats>,
    #[same_type(result)]
    rhs: Operand<Floats>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    result: Output<Floats>,
}

/// A float with the other sign.
#[op("llvm.fneg")]
#[format("$operand attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct FNeg {
    #[same_type(result)]
    operand: Operand<Floats>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    result: Output<Floats>,
}

/// `i1` in the shape of `ty`.
fn bools_like(cx: &Context, ty: Type) -> Option<Type> {
    Some(ty.lanes(cx).map_or(Type::I1, |lanes| Type::vector(cx, lanes, Type::I1)))
}

kopt_ir::constraints! {
    pub Compared "an integer, a pointer or a vector of those" = |cx, ty| lane(cx, ty).is_int() || address_space(cx, ty).is_some();
}

/// Compares integers or pointers.
#[op("llvm.icmp")]
#[traits(PURE)]
#[implements(Syntax)]
pub struct ICmp {
    lhs: Operand<Compared>,
    #[same_type(lhs)]
    rhs: Operand<Compared>,
    predicate: Property<IntPredicate>,
    #[type_from(lhs, bools_like)]
    result: Output<Bools>,
}

/// Compares floats.
#[op("llvm.fcmp")]
#[traits(PURE)]
#[implements(Syntax)]
pub struct FCmp {
    lhs: Operand<Floats>,
    #[same_type(lhs)]
    rhs: Operand<Floats>,
    predicate: Property<FloatPredicate>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    #[type_from(lhs, bools_like)]
    result: Output<Bools>,
}

fn parse_comparison(p: &mut Parser, op: &mut ParsedOp, predicates: &EnumDef) -> Result<()> {
    op.set_attr("predicate", kopt_ir::Attr::int(p.cx(), Type::I64, p.keywords(predicates)?.into()))?;
    let names = [p.operand()?, p.enclosed(",", "", Parser::operand)?];
    p.attr_dict(op)?;
    let ty = p.enclosed(":", "", Parser::ty)?;
    op.add_operands("lhs", &[p.resolve(names[0], ty)?]);
    op.add_operands("rhs", &[p.resolve(names[1], ty)?]);
    op.results.extend(bools_like(p.cx(), ty));
    Ok(())
}

fn print_comparison(ir: &Body, p: &mut Printer, op: Op) {
    p.display(format_args!(" \"{}\" ", keyword(ir, op, "predicate").unwrap_or_default()));
    p.values(ir.operands(op));
    p.attr_dict(ir, op, &["predicate"]);
    p.text(" : ");
    p.value_types(ir, &ir.operands(op)[..1]);
}

impl Syntax for ICmp {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_comparison(p, op, IntPredicate::DEF)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_comparison(ir, p, *self);
    }
}

impl Syntax for FCmp {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_comparison(p, op, FloatPredicate::DEF)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_comparison(ir, p, *self);
    }
}

/// One of two values, as a whole or lane by lane.
#[op("llvm.select")]
#[format("$condition `,` $on_true `,` $on_false attr-dict `:` type($condition) `,` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct Select {
    condition: Operand<Bools>,
    #[same_type(result)]
    on_true: Operand<AnyValue>,
    #[same_type(result)]
    on_false: Operand<AnyValue>,
    #[name("fastmathFlags")]
    fast_math: Property<FastMath>,
    result: Output<AnyValue>,
}

impl Verify for Select {
    fn verify(self, ir: &Body) -> Result<()> {
        let lanes = ir.ty(self.condition(ir)).lanes(ir);
        if lanes.is_some() && lanes != ir.ty(self.result(ir)).lanes(ir) {
            return Err(ir.error(self, "needs one condition, or one for each lane"));
        }
        Ok(())
    }
}

/// Its operand, with some fixed value in place of poison and undefined bits.
#[op("llvm.freeze")]
#[format("$value attr-dict `:` type($value)")]
#[traits(PURE)]
pub struct Freeze {
    value: Operand<AnyValue>,
    #[same_type(value)]
    result: Output<AnyValue>,
}

/// The low bits of an integer.
#[op("llvm.trunc")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct Trunc {
    value: Operand<Ints>,
    #[name("overflowFlags")]
    overflow: Property<Option<u32>>,
    result: Output<Ints>,
}

impl Syntax for Trunc {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let name = p.operand()?;
        let ty = parse_flags_and_type(p, op)?;
        op.add_operands("value", &[p.resolve(name, ty)?]);
        op.results.push(p.enclosed("to", "", Parser::ty)?);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_with_flags(ir, p, *self);
        p.text(" to ");
        p.ty(ir.ty(self.result(ir)));
    }
}

/// A conversion of an unsigned integer, which `nneg` says is not negative as a signed one.
#[op("llvm.zext")]
#[format("(`nneg` $not_negative^)? $value attr-dict `:` type($value) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct ZExt {
    value: Operand<Ints>,
    #[name("nonNeg")]
    not_negative: Property<bool>,
    result: Output<Stored>,
}

/// A conversion that has no flags.
#[op("llvm.sext")]
#[format("$value attr-dict `:` type($value) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct SExt {
    value: Operand<Stored>,
    result: Output<Stored>,
}

fn verify_cast(ir: &Body, op: Op) -> Result<()> {
    let types = [ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op))];
    let [from, to] = types.map(|ty| lane(ir, ty));
    let spaces = types.map(|ty| address_space(ir, ty));
    let grows = from.scalar_width() < to.scalar_width();
    let shrinks = from.scalar_width() > to.scalar_width();
    let bits = |ty: Type| Some(u64::from(lane(ir, ty).scalar_width()?) * ty.lanes(ir).unwrap_or(1) as u64);
    let is_valid = match &ir.name(op)["llvm.".len()..] {
        "bitcast" if spaces == [None; 2] => bits(types[0]).is_some() && bits(types[0]) == bits(types[1]),
        _ if types[0].lanes(ir) != types[1].lanes(ir) => false,
        "bitcast" => spaces[0] == spaces[1],
        "trunc" => from.is_int() && to.is_int(),
        "zext" | "sext" => from.is_int() && to.is_int() && grows,
        "fptrunc" => from.is_float() && to.is_float() && shrinks,
        "fpext" => from.is_float() && to.is_float() && grows,
        "uitofp" | "sitofp" => from.is_int() && to.is_float(),
        "fptoui" | "fptosi" => from.is_float() && to.is_int(),
        "ptrtoint" => spaces[0].is_some() && to.is_int(),
        "inttoptr" => from.is_int() && spaces[1].is_some(),
        _ => spaces.iter().all(Option::is_some),
    };
    if is_valid {
        return Ok(());
    }
    Err(ir.error(op, format!("cannot convert '{}' to '{}'", types[0].display(ir), types[1].display(ir))))
}

macro_rules! casts {
    ($($op:ty),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Body) -> Result<()> {
                verify_cast(ir, *self)
            }
        }
    )*};
}

casts!(Trunc, ZExt, SExt);
