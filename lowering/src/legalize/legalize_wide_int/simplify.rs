//! Rewrites the ops on illegal integers that limbs have no direct form for, and all arithmetic on `i1`.

use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_dialects::target::{Feature, Features};
use kopt_dialects::{Build, cf, mem};
use kopt_ir::{ApInt, Block, Builder, Op, Traits, Type, Value, Values};

use super::is_illegal;
use crate::legalize::driver::types_of;
use crate::legalize::emit::{Emit, format_of, is_half, one, width_of};
use crate::legalize::expand_intrinsics::integer;

pub(super) fn simplify(b: &mut Builder, op: Op) -> Option<Values> {
    if let Some(switch) = b.cast::<cf::Switch>(op) {
        return widen_or_number_cases(b, switch);
    }
    let first = b.operands(op).first().map(|&operand| b.ty(operand));
    let is_on_bools = first == Some(Type::I1)
        || (b.result_types(op)[..] == [Type::I1]
            && (b.is::<mem::Load>(op) || b.family::<Cast>(op).is_some()));
    if is_on_bools && let Some(results) = on_bools(b, op) {
        return Some(results);
    }
    if !b.has(op, Traits::ELEMENTWISE) || !(is_on_bools || types_of(b, op).any(is_illegal)) {
        return None;
    }
    let args = Values::from_slice(b.operands(op));
    if let Some(cast) = b.family::<Cast>(op) {
        return (!is_on_bools)
            .then(|| float_conversion(b, cast, args[0], b.ty(b.result(op))))
            .flatten()
            .map(one);
    }
    if !types_of(b, op).all(Type::is_int) {
        return None;
    }
    let predicate = match b.family::<IntBinary>(op) {
        Some(IntBinary::MinSI) => IntPredicate::Slt,
        Some(IntBinary::MinUI) => IntPredicate::Ult,
        Some(IntBinary::MaxSI) => IntPredicate::Sgt,
        Some(IntBinary::MaxUI) => IntPredicate::Ugt,
        Some(IntBinary::DivSI) => return Some(one(signed_quotient(b, args[0], args[1]))),
        _ => return integer::expand(b, op, Features::of(&[Feature::BitCounts])),
    };
    let is_first = b.cmpi(predicate, args[0], args[1]);
    Some(one(b.select(is_first, args[0], args[1])))
}

fn signed_quotient(b: &mut Builder, lhs: Value, rhs: Value) -> Value {
    let (dividend, lhs_is_negative) = b.magnitude(lhs);
    let (divisor, rhs_is_negative) = b.magnitude(rhs);
    let quotient = b.divui(dividend, divisor);
    let is_negative = b.xori(lhs_is_negative, rhs_is_negative);
    b.negate_if(is_negative, quotient)
}

/// `op` on `i1` by logic alone, if it is not logic already.
fn on_bools(b: &mut Builder, op: Op) -> Option<Values> {
    if let Some(load) = b.cast::<mem::Load>(op) {
        let byte = b.load_piece(load, 0, Type::I8);
        return Some(one(b.zext(byte, Type::I1)));
    }
    let args = Values::from_slice(b.operands(op));
    if let Some(store) = b.cast::<mem::Store>(op) {
        let byte = b.zext(args[0], Type::I8);
        b.store_piece(store, 0, byte);
        return Some(Values::new());
    }
    let result = if let Some(compare) = b.cast::<arith::CmpI>(op) {
        let predicate =
            Some(compare.predicate(b)).filter(|it| !matches!(it, IntPredicate::Eq | IntPredicate::Ne))?;
        // Extending with the sign keeps the unsigned order too.
        let [lhs, rhs] = [args[0], args[1]].map(|arg| b.sext(arg, Type::I32));
        b.cmpi(predicate, lhs, rhs)
    } else if let Some(cast) = b.family::<Cast>(op) {
        let ty = b.ty(b.result(op));
        let is_signed = matches!(cast, Cast::SIToFP | Cast::FPToSI | Cast::IndexCast);
        match cast {
            Cast::SIToFP | Cast::UIToFP => {
                let widened = b.resize(args[0], Type::I32, is_signed);
                cast.build(b, widened, ty)
            }
            Cast::FPToSI | Cast::FPToUI | Cast::IndexCast | Cast::IndexCastUI => {
                let word = cast.build(b, args[0], Type::I32);
                b.resize(word, ty, is_signed)
            }
            _ => return None,
        }
    } else if let Some(unary) = b.family::<IntUnary>(op) {
        if matches!(unary, IntUnary::Ctlz | IntUnary::Cttz) { b.not(args[0]) } else { args[0] }
    } else {
        // The only defined divisor is 1, and the only defined shift is by 0.
        match b.family::<IntBinary>(op)? {
            IntBinary::AndI | IntBinary::OrI | IntBinary::XOrI => return None,
            IntBinary::AddI | IntBinary::SubI => b.xori(args[0], args[1]),
            IntBinary::MulI | IntBinary::MinUI | IntBinary::MaxSI => b.andi(args[0], args[1]),
            IntBinary::MaxUI | IntBinary::MinSI => b.ori(args[0], args[1]),
            IntBinary::RemUI | IntBinary::RemSI => b.bool(false),
            _ => args[0],
        }
    };
    Some(one(result))
}

/// A conversion between a float and an illegal integer, by way of a legal one.
fn float_conversion(b: &mut Builder, cast: Cast, input: Value, ty: Type) -> Option<Value> {
    let is_signed = matches!(cast, Cast::SIToFP | Cast::FPToSI);
    let word = |width| Type::int(if width <= 32 { 32 } else { 64 });
    Some(match (cast, width_of(b, input), ty.scalar_width()?) {
        (Cast::SIToFP | Cast::UIToFP, width @ ..=64, _) => {
            let widened = b.resize(input, word(width), is_signed);
            cast.build(b, widened, ty)
        }
        (Cast::SIToFP | Cast::UIToFP, ..) if is_half(ty) => {
            let single = b.int_to_float_by_top_bits(input, is_signed, 24, Type::F32);
            b.convert_float(single, ty)
        }
        (Cast::SIToFP | Cast::UIToFP, ..) => {
            b.int_to_float_by_top_bits(input, is_signed, 64, format_of(ty).map(|_| ty)?)
        }
        (Cast::FPToSI | Cast::FPToUI, _, width @ ..=64) => {
            let converted = cast.build(b, input, word(width));
            b.zext(converted, ty)
        }
        (Cast::FPToSI | Cast::FPToUI, ..) => {
            let input = b.widen_half(input);
            integer_part(b, input, ty)?
        }
        _ => return None,
    })
}

/// The integer part of a float, wrapped to the wide type `ty`: its significand, shifted by its exponent.
fn integer_part(b: &mut Builder, value: Value, ty: Type) -> Option<Value> {
    let format = format_of(b.ty(value))?;
    let width = ty.int_width()?;
    let bits = b.to_bits(value);
    let fraction_bits = format.precision() - 1;
    let fraction = b.andi(bits, (1 << fraction_bits) - 1);
    let significand = b.ori(fraction, 1 << fraction_bits);
    let top = b.shrui(bits, fraction_bits);
    let field = b.andi(top, 2 * format.bias() + 1);
    let exponent = b.subi(field, format.bias() + fraction_bits);
    let clamp = |b: &mut Builder, amount: Value, width: u32| {
        let positive = b.maxsi(amount, 0);
        b.minsi(positive, i64::from(width - 1))
    };
    let down = b.subi(0, exponent);
    let down = clamp(b, down, format.width());
    let up = clamp(b, exponent, width);
    let whole = b.shrui(significand, down);
    let whole = b.zext(whole, ty);
    let up = b.zext(up, ty);
    let magnitude = b.shli(whole, up);
    let is_negative = b.is_negative(bits);
    Some(b.negate_if(is_negative, magnitude))
}

/// Switches on a legal integer: the flag extended, or the number of the case that a wider flag equals.
fn widen_or_number_cases(b: &mut Builder, switch: cf::Switch) -> Option<Values> {
    let mut flag = switch.flag(b);
    let mut values = switch.values(b);
    let ty = b.ty(flag);
    let width = width_of(b, flag);
    if ty != Type::I1 && !is_illegal(ty) {
        return None;
    }
    if width <= 64 {
        let wider = if width <= 32 { 32 } else { 64 };
        flag = b.zext(flag, Type::int(wider));
        values = values.iter().map(|value| value.zext(wider)).collect();
    } else {
        let mut number = b.int(Type::I32, -1);
        for (value, case) in values.iter_mut().zip(0..) {
            let wide = b.bits(ty, std::mem::replace(value, ApInt::from_i64(32, case)));
            let is_case = b.cmpi(IntPredicate::Eq, flag, wide);
            number = b.select(is_case, case, number);
        }
        flag = number;
    }
    let edges: Vec<(Block, Values)> =
        b.edges(*switch).iter().map(|edge| (b.edge_target(edge), b.edge_args(edge).into())).collect();
    let edges: Vec<(Block, &[Value])> = edges.iter().map(|(block, args)| (*block, &args[..])).collect();
    let values = cf::Switch::pack_values(b, &values);
    cf::Switch::create(b, flag, values, edges[0], &edges[1..]);
    Some(Values::new())
}
