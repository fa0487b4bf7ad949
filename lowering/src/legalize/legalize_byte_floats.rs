//! The pass `legalize-byte-floats`, for the two 8-bit formats of the Open Compute Project.

use kopt_dialects::arith::{self, Cast, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::target::Target;
use kopt_dialects::{Build, math, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, FloatKind, Op, Result, Type, Types, Value, Values, pass};

use super::driver::{convert_function, expand_ops, find_type, rebuild_with, refuse, types_of};
use super::emit::{Emit, format_of, one};
use super::legalize_floats::{KeepBits, computes};

/// Leaves no `f8E4M3FN` or `f8E5M2`. Such a value becomes an `i8` with its bits, and each operation on it is done in
/// `f32` and rounded to nearest. What overflows becomes infinite, or NaN in the format that has no infinity.
///
/// It expects arithmetic on scalars.
#[pass("legalize-byte-floats", on = Functions)]
pub struct LegalizeByteFloats {}

impl Pass for LegalizeByteFloats {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let is_byte_float = |ty| Format::of(ty).is_some();
        if find_type(ir, |ty| is_byte_float(ty.scalar(ir))).is_none() {
            return Ok(());
        }
        let target = &Target::of(ir, cx)?;
        expand_ops(ir, |b, op| {
            if !computes(b, op) || !types_of(b, op).any(is_byte_float) {
                return Ok(None);
            }
            if let Some(other) =
                types_of(b, op).find(|&ty| ty.is_float() && !is_byte_float(ty) && format_of(ty).is_none())
            {
                return Err(refuse(b, op, target, format!("no device has the type '{}'", other.display(b))));
            }
            let rounding = b.cast::<arith::TruncF>(op).and_then(|truncation| truncation.rounding(b));
            let steps =
                b.cast::<num::Call>(op).is_some_and(|call| call.function(b) == num::Function::NextAfter);
            if steps || b.is::<math::IsNormal>(op) || rounding.is_some_and(|it| it != Rounding::NearestEven) {
                return Err(refuse(
                    b,
                    op,
                    target,
                    "a float of 8 bits is computed in 'f32' and rounded to nearest",
                ));
            }
            Ok(Some(compute_in_f32(b, op)))
        })?;
        convert_function(ir, &mut KeepBits { target, is_missing: &is_byte_float })
    }
}

fn compute_in_f32(b: &mut Builder, op: Op) -> Values {
    let args = Values::from_slice(b.operands(op));
    let types = b.result_types(op);
    let widen = |arg| Format::of(b.ty(arg)).map_or(arg, |format| format.decode(b, arg));
    let args: Values = args.into_iter().map(widen).collect();
    let results = if matches!(b.family(op), Some(Cast::ExtF | Cast::TruncF)) {
        args
    } else if b.is::<math::Fma>(op) {
        let product = b.mulf(args[0], args[1]);
        one(sum_rounded_to_odd(b, product, args[2]))
    } else {
        let wide: Types = types.iter().map(|&ty| Format::of(ty).map_or(ty, |_| Type::F32)).collect();
        rebuild_with(b, op, &args, &wide)
    };
    let narrow = |(result, ty): (Value, Type)| match Format::of(ty) {
        Some(format) => {
            let bits = format.encode(b, result);
            b.bitcast(bits, ty)
        }
        None if ty.is_float() => b.convert_float(result, ty),
        None => result,
    };
    results.into_iter().zip(types).map(narrow).collect()
}

/// `x + y`, with its last bit set if it is inexact, so that it can be rounded again without harm.
fn sum_rounded_to_odd(b: &mut Builder, x: Value, y: Value) -> Value {
    let sum = b.addf(x, y);
    let y_part = b.subf(sum, x);
    let x_part = b.subf(sum, y_part);
    let [x_rest, y_rest] = [(x, x_part), (y, y_part)].map(|(whole, part)| b.subf(whole, part));
    let error = b.addf(x_rest, y_rest);
    let zero = b.zero(Type::F32);
    let is_inexact = b.cmpf(FloatPredicate::One, error, zero);
    let [bits, error_bits] = [sum, error].map(|number| b.to_bits(number));
    let signs = b.xori(bits, error_bits);
    let overshot = b.shrui(signs, 31);
    let truncated = b.subi(bits, overshot);
    let odd = b.ori(truncated, 1);
    let bits = b.select(is_inexact, odd, bits);
    b.bitcast(bits, Type::F32)
}

#[derive(Clone, Copy)]
struct Format {
    fraction_bits: i64,
    bias: i64,
    /// The least magnitude that is not finite.
    overflow: i64,
}

/// A magnitude that is NaN in both formats.
const NAN: i64 = 0x7F;

impl Format {
    fn of(ty: Type) -> Option<Self> {
        match ty.float_kind()? {
            FloatKind::F8E4M3FN => Some(Self { fraction_bits: 3, bias: 7, overflow: NAN }),
            FloatKind::F8E5M2 => Some(Self { fraction_bits: 2, bias: 15, overflow: 0x7C }),
            _ => None,
        }
    }

    /// `value` as an `f32`.
    fn decode(self, b: &mut Builder, value: Value) -> Value {
        let byte = b.bitcast(value, Type::I8);
        let bits = b.zext(byte, Type::I32);
        let magnitude = b.andi(bits, 0x7F);
        let placed = b.shli(magnitude, 23 - self.fraction_bits);
        let normal = b.addi(placed, (127 - self.bias) << 23);
        let special = b.ori(placed, 0xFF << 23);
        let units = Cast::UIToFP.build(b, magnitude, Type::F32);
        let unit = b.float(Type::F32, 2_f64.powi((1 - self.bias - self.fraction_bits) as i32));
        let subnormal = b.mulf(units, unit);
        let subnormal = b.to_bits(subnormal);
        let is_subnormal = b.cmpi(IntPredicate::Ult, magnitude, 1 << self.fraction_bits);
        let is_special = b.cmpi(IntPredicate::Uge, magnitude, self.overflow);
        let finite = b.select(is_subnormal, subnormal, normal);
        let widened = b.select(is_special, special, finite);
        let sign = b.xori(bits, magnitude);
        let sign = b.shli(sign, 24);
        let widened = b.ori(widened, sign);
        b.bitcast(widened, Type::F32)
    }

    /// The byte that is nearest to `value`, a wider float.
    fn encode(self, b: &mut Builder, value: Value) -> Value {
        let value = b.widen_half(value);
        let wide = format_of(b.ty(value)).expect("a float that targets have");
        let fraction_bits = wide.precision() - 1;
        let width = i64::from(wide.width());
        let bits = b.to_bits(value);
        let magnitude = b.andi(bits, i64::MAX >> (64 - width));
        // Below the least normal number, the exponent is held at 1 and the significand is shifted instead.
        let exponent = b.shrui(magnitude, fraction_bits);
        let least = wide.bias() - self.bias + 1;
        let held = b.minui(exponent, least);
        let removed = b.subi(held, 1);
        let removed = b.shli(removed, fraction_bits);
        let scaled = b.subi(magnitude, removed);
        let shift = b.subi(least + fraction_bits - self.fraction_bits, held);
        let shift = b.minui(shift, fraction_bits + 2);
        let kept = b.shrui(scaled, shift);
        let is_odd = b.andi(kept, 1);
        let whole = b.shli(1, shift);
        let half = b.shrui(whole, 1);
        let nudged = b.addi(scaled, half);
        let nudged = b.addi(nudged, is_odd);
        let nudged = b.subi(nudged, 1);
        let rounded = b.shrui(nudged, shift);
        let rounded = b.minui(rounded, self.overflow);
        let is_nan = b.cmpi(IntPredicate::Ugt, magnitude, (2 * wide.bias() + 1) << fraction_bits);
        let rounded = b.select(is_nan, NAN, rounded);
        let sign = b.shrui(bits, width - 1);
        let sign = b.shli(sign, 7);
        let byte = b.ori(rounded, sign);
        b.zext(byte, Type::I8)
    }
}
