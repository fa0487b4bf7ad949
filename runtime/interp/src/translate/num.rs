//! The `num` dialect, one lane at a time.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, PI};

use kopt_ir::{ApInt, Op};
use smallvec::smallvec;

use super::Translator;
use super::scalar::Results;
use crate::code::{Run, Spread};
use crate::float::Format;
use crate::integer::Relation;

impl Translator<'_, '_> {
    /// One lane of `op`, whose first result has `width` bits.
    pub(super) fn num(&mut self, op: Op, name: &str, inputs: &[Run], width: u32) -> Option<Results> {
        let format = self.format(self.ir.ty(self.ir.operands(op)[0]));
        let signed = self.has_flag(op, "signed");
        let kind = self.keyword(op, "kind").or(self.keyword(op, "function"));
        let out = &mut self.out;
        let result = match (name, inputs) {
            ("freeze", &[a]) => out.freeze(a),
            ("with_overflow" | "saturating", &[a, b]) => {
                let (operation, sign) = kind?.split_at(3);
                let signed = sign == "s";
                let wide = if operation == "mul" { 2 * width } else { width + 1 };
                let (wide_a, wide_b) = (out.resize(a, wide, signed), out.resize(b, wide, signed));
                let exact = out.combine(operation, None, wide_a, wide_b)?;
                let wrapped = out.resize(exact, width, false);
                let widened = out.resize(wrapped, wide, signed);
                let overflows = out.compare(Relation::Unequal, widened, exact);
                if name == "with_overflow" {
                    return Some(smallvec![wrapped, overflows]);
                }
                let [least, greatest] = limits(width, signed).map(|limit| out.constant(&limit));
                let is_low = match signed {
                    true => out.compare_to(Relation::Less { signed }, exact, 0),
                    false => out.number(1, (operation == "sub").into()),
                };
                let limit = out.select(is_low, least, greatest);
                out.select(overflows, limit, wrapped)
            }
            ("fshl" | "fshr", &[high, low, amount]) => {
                let is_left = name == "fshl";
                out.spreading(Spread::Moved(2), &[high, low, amount], width, move |x| {
                    let amount = x[2]
                        .udiv_rem(&ApInt::from_u64(width, width.into()))
                        .map_or(0, |(_, rest)| rest.low_u64() as u32);
                    let left = if is_left { amount } else { width - amount };
                    Ok(x[0].shl(left).or(&x[1].lshr(width - left)))
                })
            }
            ("bswap" | "bitreverse", &[a]) => {
                let piece = if name == "bswap" { 8 } else { 1 };
                out.spreading(Spread::Moved(1), &[a], width, move |x| {
                    let pieces =
                        (0..width / piece).map(|index| x[0].lshr(index * piece).zext(piece).zext(width));
                    Ok(pieces.fold(ApInt::zero(width), |reversed, next| reversed.shl(piece).or(&next)))
                })
            }
            ("to_int_sat", &[a]) => {
                let format = format?;
                out.function(&[a], width, move |x| {
                    let value = format.decode(x[0].low_u64());
                    let [least, greatest] = limits(width, signed);
                    let limit = if value < 0.0 { least } else { greatest };
                    Ok(format.to_wide(x[0].low_u64(), width, signed).unwrap_or(if value.is_nan() {
                        ApInt::zero(width)
                    } else {
                        limit
                    }))
                })
            }
            ("call" | "approx", _) => return self.library_call(kind?, format?, inputs),
            _ => return None,
        };
        Some(smallvec![result])
    }

    fn library_call(&mut self, function: &str, format: Format, inputs: &[Run]) -> Option<Results> {
        let out = &mut self.out;
        let a = inputs[0];
        let b = *inputs.last()?;
        let value = move |x: &ApInt| format.decode(x.low_u64());
        let float = move |value: f64| ApInt::from_u64(a.width, format.encode(value));
        let int = |value: i32| ApInt::from_i64(32, value.into());
        let apply: fn(f64, f64) -> f64 = match function {
            "ldexp" => {
                let scale = move |x: &[ApInt]| Ok(float(libm::ldexp(value(&x[0]), x[1].low_u64() as i32)));
                return Some(smallvec![out.function(inputs, a.width, scale)]);
            }
            "ilogb" => {
                return Some(smallvec![
                    out.function(inputs, 32, move |x| Ok(int(libm::ilogb(value(&x[0])))))
                ]);
            }
            "frexp" => {
                let exponent = out.function(inputs, 32, move |x| Ok(int(libm::frexp(value(&x[0])).1)));
                return Some(smallvec![out.float(format, |x, _| libm::frexp(x).0, a, a), exponent]);
            }
            "nextafter" => {
                let next = move |x: &[ApInt]| {
                    let from = value(&x[0]);
                    let toward = value(&x[1]);
                    let one = ApInt::from_u64(a.width, 1);
                    Ok(match from.partial_cmp(&toward) {
                        None => float(from + toward),
                        Some(std::cmp::Ordering::Equal) => x[1].clone(),
                        _ if from == 0.0 => float(0.0_f64.copysign(toward)).or(&one),
                        _ if (from < toward) == (from > 0.0) => x[0].add(&one),
                        _ => x[0].sub(&one),
                    })
                };
                return Some(smallvec![out.function(inputs, a.width, next)]);
            }
            "hypot" => libm::hypot,
            "remainder" => libm::remainder,
            "rcp" => |x, _| 1.0 / x,
            "exp10" => |x, _| libm::exp10(x),
            "tgamma" => |x, _| libm::tgamma(x),
            "lgamma" => |x, _| libm::lgamma(x),
            "sinpi" => |x, _| sin_pi(x),
            "cospi" => |x, _| cos_pi(x),
            "tanpi" => |x, _| sin_pi(x) / cos_pi(x),
            "erfinv" => |x, _| erf_inverse(x),
            "normcdf" => |x, _| normal_cdf(x),
            "logb" => |x, _| {
                if x == 0.0 {
                    f64::NEG_INFINITY
                } else if x.is_finite() {
                    libm::ilogb(x).into()
                } else {
                    x * x
                }
            },
            _ => return Some(smallvec![out.unary_float(function, format, a)?]),
        };
        Some(smallvec![out.float(format, apply, a, b)])
    }
}

/// The least and the greatest integer.
fn limits(width: u32, signed: bool) -> [ApInt; 2] {
    if signed {
        [ApInt::signed_min(width), ApInt::signed_max(width)]
    } else {
        [ApInt::zero(width), ApInt::all_ones(width)]
    }
}

/// The reductions are exact, so the zeros are too.
fn sin_pi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0);
    let near = turn.abs().min(1.0 - turn.abs());
    libm::sin(PI * near).copysign(if near == 0.0 { x } else { turn })
}

fn cos_pi(x: f64) -> f64 {
    let turn = libm::remainder(x, 2.0).abs();
    if turn < 0.25 { libm::cos(PI * turn) } else { libm::sin(PI * (0.5 - turn)) }
}

/// In the lower tail `erfc` magnifies the rounding of its argument `z` by `2 z^2`, so that is made up for.
fn normal_cdf(x: f64) -> f64 {
    /// What `FRAC_1_SQRT_2` lacks.
    const REST: f64 = -4.833_646_656_726_457e-17;
    let z = -x * FRAC_1_SQRT_2;
    let lost = libm::fma(-x, FRAC_1_SQRT_2, -z) - x * REST;
    0.5 * libm::erfc(z) * if (1.0..30.0).contains(&z) { 1.0 - 2.0 * z * lost } else { 1.0 }
}

/// Newton's method on `ln erfc`, which is concave, so that it converges from any start.
fn erf_inverse(y: f64) -> f64 {
    let size = y.abs();
    if size >= 1.0 || y.is_nan() {
        return if size == 1.0 { y * f64::INFINITY } else { f64::NAN };
    }
    let log_erfc = |x: f64| if x < 0.5 { libm::log1p(-libm::erf(x)) } else { libm::log(libm::erfc(x)) };
    let wanted = libm::log1p(-size);
    let start = (size / FRAC_2_SQRT_PI).max(if size > 0.5 { (-wanted).sqrt() } else { 0.0 });
    let step = |x: f64, _| x + (log_erfc(x) - wanted) * libm::erfc(x) * libm::exp(x * x) / FRAC_2_SQRT_PI;
    (0..10).fold(start, step).copysign(y)
}
