//! The passes `legalize-subnormals` and `allow-flushing`.
//!
//! A device that does not promise to keep subnormal numbers may flush them in any instruction, or in none. So what
//! replaces an op gives no instruction a subnormal number that matters, and is right on both kinds of device.

use kopt_dialects::arith::{self, Cast, FloatBinary, FloatPredicate, IntPredicate};
use kopt_dialects::atomic::{self, RmwKind};
use kopt_dialects::math::Unary;
use kopt_dialects::mem::Space;
use kopt_dialects::num::Subnormals;
use kopt_dialects::target::Feature;
use kopt_dialects::{Build, math};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Value, pass};
use kopt_mathlib::{Format, Function};

use super::driver::types_of;
use super::emit::{Emit, format_of, one};
use super::legalize_atomics::update_in_loop;
use super::routines::{Routines, is_routine, legalize_functions};

/// Lets every function flush subnormal numbers, as `--allow-flushing` asks.
#[pass("allow-flushing", on = Functions)]
pub struct AllowFlushing {}

impl Pass for AllowFlushing {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let function = ir.root();
        for ty in Subnormals::TYPES {
            if Subnormals::of(ir, function, ty) == Subnormals::Keep {
                Subnormals::Either.apply(ir, function, ty);
            }
        }
        Ok(())
    }
}

/// Keeps the subnormal `f32` and `f64` numbers of each function that has to, where the target may flush them.
///
/// A sum or product is the target's own unless a test finds it tiny. Comparisons, signs and conversions work on the
/// bits. It expects what `expand-intrinsics` and `legalize-floats` leave.
#[pass("legalize-subnormals", on = Module)]
pub struct LegalizeSubnormals {}

impl Pass for LegalizeSubnormals {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        legalize_functions(module, cx, |ir, routines| {
            // From back to front, so that splitting a block many times moves each op once.
            for update in ir.find_all::<atomic::Rmw>().into_iter().rev() {
                guard_atomic_sum(ir, update, routines);
            }
            if !Subnormals::TYPES.into_iter().any(|ty| routines.emulates_subnormals(ir, ty)) {
                return Ok(());
            }
            // Each op is seen while its operands are still as they were.
            for op in ir.all_ops().into_iter().rev() {
                let b = &mut Builder::before(ir, op);
                if let Some(result) = emulate(b, op, routines) {
                    b.replace(op, &[result]);
                }
            }
            Ok(())
        })
    }
}

/// Leaves an atomic sum to the hardware only if its term is too large for a subnormal number to matter.
fn guard_atomic_sum(ir: &mut Body, update: atomic::Rmw, routines: &Routines) {
    let term = update.value(ir);
    let ty = ir.ty(term);
    // Only a request for the type itself reaches atomics.
    let feature = if ty == Type::F32 { Feature::DenormalsF32 } else { Feature::DenormalsF64 };
    let flushes_anyway = ty == Type::F32
        && routines.target.has(Feature::FlushingAtomics)
        && Space::of(ir, update.ptr(ir)) != Some(Space::Workgroup)
        && ir.attr(*update, atomic::MAY_FLUSH).is_none();
    if update.kind(ir) != RmwKind::AddF
        || routines.target.has(feature) && !flushes_anyway
        || Subnormals::of(ir, ir.root(), ty) != Subnormals::Keep
        || is_constant_from(ir, term, absorbing_bits(ty))
    {
        return;
    }
    let b = &mut Builder::before(ir, *update);
    let magnitude = magnitude_bits(b, term);
    let is_tiny = b.cmpi(IntPredicate::Ult, magnitude, absorbing_bits(ty));
    let in_hardware = |b: &mut Builder| {
        let copy = b.rebuild(*update, &[&[update.ptr(b)], &[term]], &[ty]);
        one(b.result(copy))
    };
    let old = b.if_else(is_tiny, &[ty], |b| one(update_in_loop(b, update)), in_hardware);
    b.replace(*update, &old);
}

fn emulate(b: &mut Builder, op: Op, routines: &mut Routines) -> Option<Value> {
    let &x = b.operands(op).first()?;
    // A conversion between the two types meets only the narrower one's subnormal numbers.
    let ty = [Type::F32, Type::F64].into_iter().find(|&ty| types_of(b, op).any(|other| other == ty))?;
    if !routines.emulates_subnormals(b, ty) {
        return None;
    }
    if b.operands(op).iter().all(|&operand| b.ty(operand) == ty && is_coarse(b, operand, routines)) {
        return None;
    }
    if let Some(kind) = b.family::<FloatBinary>(op) {
        // The library's routines take care of their own arithmetic.
        return if is_routine(b) { None } else { arithmetic(b, kind, [x, b.operands(op)[1]], routines) };
    }
    if let Some(comparison) = b.cast::<arith::CmpF>(op) {
        return compare(b, comparison);
    }
    if b.is::<math::AbsF>(op) || b.is::<arith::NegF>(op) {
        let bits = if b.is::<math::AbsF>(op) { magnitude_bits(b, x) } else { negated_bits(b, x) };
        return Some(b.bitcast(bits, ty));
    }
    match (b.family(op), b.family(op)) {
        (Some(rounding @ (Unary::Floor | Unary::Ceil)), _) => {
            let normal = made_normal(b, x);
            Some(rounding.build(b, normal))
        }
        (_, Some(Cast::ExtF)) if b.ty(x) == Type::F32 => Some(widen(b, x)),
        (_, Some(Cast::TruncF)) if b.ty(x) == Type::F64 && ty == Type::F32 => Some(narrow(b, x)),
        _ => None,
    }
}

/// Whether `value` is zero or so far from it that no sum or product of two such numbers is subnormal.
fn is_coarse(ir: &Body, value: Value, routines: &Routines) -> bool {
    let Some(op) = ir.defining_op(value) else { return false };
    let ty = ir.ty(value);
    match ir.family(op) {
        Some(Cast::SIToFP | Cast::UIToFP) => true,
        Some(Cast::ExtF) => ty == Type::F64 || ir.ty(ir.operands(op)[0]) == Type::F16,
        _ if ir.constant(value).is_some() => {
            let root_of_least = (format(ty).bias() / 2 + 2) * least_normal_bits(ty);
            is_constant_from(ir, value, root_of_least) || !is_constant_from(ir, value, 1)
        }
        _ => routines.is_call_of(ir, op, Function::ToF32, Format::F16),
    }
}

fn arithmetic(
    b: &mut Builder,
    kind: FloatBinary,
    [x, mut y]: [Value; 2],
    routines: &mut Routines,
) -> Option<Value> {
    let ty = b.ty(x);
    let is_absorbing = |term| is_constant_from(b, term, absorbing_bits(ty));
    let function = match kind {
        FloatBinary::AddF | FloatBinary::SubF if !is_absorbing(x) && !is_absorbing(y) => Function::Add,
        FloatBinary::MulF => Function::Mul,
        _ => return None,
    };
    if kind == FloatBinary::SubF {
        let negated = negated_bits(b, y);
        y = b.bitcast(negated, ty);
    }
    Some(routines.call_math(b, function, ty, &[x, y], &[ty])[0])
}

/// Compares the numbers' places in the order of floats, as integers.
fn compare(b: &mut Builder, comparison: arith::CmpF) -> Option<Value> {
    use FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, One, Ord, Ueq, Uge, Ugt, Ule, Ult, Une, Uno};
    let x = comparison.lhs(b);
    let y = comparison.rhs(b);
    let predicate = comparison.predicate(b);
    let order = match predicate {
        Oeq | Ueq => IntPredicate::Eq,
        One | Une => IntPredicate::Ne,
        Olt | Ult => IntPredicate::Slt,
        Ole | Ule => IntPredicate::Sle,
        Ogt | Ugt => IntPredicate::Sgt,
        Oge | Uge => IntPredicate::Sge,
        _ => return None,
    };
    // Against a normal number, zero compares as a subnormal one does. But a driver makes a minimum of a comparison
    // and a select, and then flushes its result.
    let has_normal = [x, y].into_iter().any(|it| is_constant_from(b, it, least_normal_bits(b.ty(x))));
    let picks_operand =
        |user| b.is::<arith::Select>(user) && b.operands(user).iter().any(|&it| it == x || it == y);
    if x == y || has_normal && !b.users(comparison.result(b)).any(picks_operand) {
        return None;
    }
    let [lhs, rhs] = [x, y].map(|value| {
        let bits = b.to_bits(value);
        let is_negative = b.is_negative(bits);
        let magnitude = magnitude_bits(b, value);
        b.negate_if(is_negative, magnitude)
    });
    let holds = b.cmpi(order, lhs, rhs);
    Some(if matches!(predicate, Oeq | One | Olt | Ole | Ogt | Oge) {
        let are_ordered = b.cmpf(Ord, x, y);
        b.andi(holds, are_ordered)
    } else {
        let are_unordered = b.cmpf(Uno, x, y);
        b.ori(holds, are_unordered)
    })
}

/// `value`, or if it is subnormal, a tiny normal number of its sign.
fn made_normal(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    let magnitude = magnitude_bits(b, value);
    let predecessor = b.subi(magnitude, 1);
    let is_subnormal = b.cmpi(IntPredicate::Ult, predecessor, least_normal_bits(ty));
    let bits = b.to_bits(value);
    let raised = b.ori(bits, least_normal_bits(ty));
    let bits = b.select(is_subnormal, raised, bits);
    b.bitcast(bits, ty)
}

/// An `f32` as an `f64`. The bits of a subnormal one count the least positive `f32`.
fn widen(b: &mut Builder, single: Value) -> Value {
    let magnitude = magnitude_bits(b, single);
    let is_subnormal = b.cmpi(IntPredicate::Ult, magnitude, least_normal_bits(Type::F32));
    let count = Cast::SIToFP.build(b, magnitude, Type::F64);
    let bits = b.to_bits(single);
    let is_negative = b.is_negative(bits);
    let [negative, positive] = [-LEAST_SINGLE, LEAST_SINGLE].map(|unit| b.float(Type::F64, unit));
    let unit = b.select(is_negative, negative, positive);
    let exact = b.mulf(count, unit);
    let plain = b.convert_float(single, Type::F64);
    b.select(is_subnormal, exact, plain)
}

/// An `f64` as an `f32`. Adding a number whose last place is the least positive `f32` rounds a tiny one.
fn narrow(b: &mut Builder, double: Value) -> Value {
    let magnitude = Unary::AbsF.build(b, double);
    let least_normal = b.float(Type::F64, f32::MIN_POSITIVE.into());
    let is_subnormal = b.cmpf(FloatPredicate::Olt, magnitude, least_normal);
    let shifter = b.float(Type::F64, LEAST_SINGLE / f64::EPSILON);
    let shifted = b.addf(magnitude, shifter);
    let shifted = b.to_bits(shifted);
    let count = b.zext(shifted, Type::I32);
    let bits = b.to_bits(double);
    let top = b.field(bits, 32, Type::I32);
    let sign = b.andi(top, i64::from(i32::MIN));
    let exact = b.ori(count, sign);
    let exact = b.bitcast(exact, Type::F32);
    let plain = b.convert_float(double, Type::F32);
    b.select(is_subnormal, exact, plain)
}

const LEAST_SINGLE: f64 = f32::from_bits(1) as f64;

fn format(ty: Type) -> Format {
    format_of(ty).expect("f32 or f64")
}

fn sign_bit(ty: Type) -> i64 {
    -1 << (format(ty).width() - 1)
}

fn least_normal_bits(ty: Type) -> i64 {
    1 << (format(ty).precision() - 1)
}

/// The bits of a number from which on no subnormal term changes a sum, and no sum is subnormal.
fn absorbing_bits(ty: Type) -> i64 {
    (format(ty).precision() + 3) * least_normal_bits(ty)
}

/// Whether `value` is a constant whose magnitude has at least the bits `least`.
fn is_constant_from(ir: &Body, value: Value, least: i64) -> bool {
    let bits = ir.constant(value).and_then(|constant| constant.splat_bits(ir));
    bits.is_some_and(|bits| bits.low_u64().cast_signed() & !sign_bit(ir.ty(value)) >= least)
}

fn magnitude_bits(b: &mut Builder, value: Value) -> Value {
    let bits = b.to_bits(value);
    b.andi(bits, !sign_bit(b.ty(value)))
}

fn negated_bits(b: &mut Builder, value: Value) -> Value {
    let bits = b.to_bits(value);
    b.xori(bits, sign_bit(b.ty(value)))
}
