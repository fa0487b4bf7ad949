//! Ops that work lane by lane: `arith`, `math` and `index`.
//!
//! The common ones are written here apart from their folds, so that each checks the other. The rest, and the
//! ops of outside dialects, are computed by [`Evaluate`] or by their folds.

use std::rc::Rc;

use kopt_dialects::arith;
use kopt_ir::{ApInt, Attr, Body, Known, Op, Traits, Type};
use smallvec::{SmallVec, smallvec};

use super::emit::Emitter;
use super::{Translated, Translator, Unsupported};
use crate::Evaluate;
use crate::code::{Numbers, Run, Semantics, Spread, Undefined};
use crate::float::{Format, Number};
use crate::integer::{IntOp, Promises, Relation, cut, join};

pub(super) type Results = SmallVec<[Run; 2]>;

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

impl<'a> Translator<'_, 'a> {
    /// Any op that only computes.
    pub(super) fn computation(&mut self, op: Op) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.operands(op))?;
        let results = ir.results(op);
        let shapes: Vec<_> =
            results.iter().map(|result| self.shape(ir.ty(result))).collect::<Result<_, _>>()?;
        let lanes = shapes.first().ok_or(Unsupported)?.0;
        let mut by_lane = Vec::new();
        let is_lanewise = ir.has(op, Traits::ELEMENTWISE) || ir.is::<arith::Select>(op);
        if is_lanewise || operands.iter().all(|operand| operand.lanes == 1) {
            for lane in 0..lanes {
                let inputs: SmallVec<[Run; 3]> = operands.iter().map(|operand| operand.lane(lane)).collect();
                let Some(outputs) = self.scalar(op, &inputs, shapes[0].1) else { break };
                by_lane.push(outputs);
            }
        }
        if by_lane.len() < lanes as usize {
            return self.by_declaration(op, &operands, &shapes);
        }
        for (index, result) in results.iter().enumerate() {
            let run = self.out.gather(&by_lane.iter().map(|outputs| outputs[index]).collect::<Vec<_>>());
            self.define(result, run);
        }
        Ok(())
    }

    fn by_declaration(&mut self, op: Op, operands: &[Run], shapes: &[(u32, u32)]) -> Translated {
        let ir = self.ir;
        let inputs: Vec<_> =
            operands.iter().map(|&run| self.out.regroup(run, run.lanes * run.width)).collect();
        let widths: Vec<_> = shapes.iter().map(|(lanes, width)| lanes * width).collect();
        let semantics = declared_semantics(ir, op, widths.clone()).ok_or(Unsupported)?;
        let outputs = self.out.evaluate(&inputs, &widths, Spread::Everywhere, semantics);
        for ((result, output), &(_, width)) in ir.results(op).iter().zip(outputs).zip(shapes) {
            let run = self.out.regroup(output, width);
            self.define(result, run);
        }
        Ok(())
    }

    /// One lane of `op`, whose first result has `width` bits.
    fn scalar(&mut self, op: Op, inputs: &[Run], width: u32) -> Option<Results> {
        let ir = self.ir;
        let (dialect, name) = ir.name(op).split_once('.')?;
        match dialect {
            "arith" | "math" | "index" | "vector" => {}
            "num" => return self.num(op, name, inputs, width),
            _ => return None,
        }
        let source = self.format(ir.ty(*ir.operands(op).first()?));
        let target = self.format(ir.ty(ir.results(op).at(0)));
        let promises = Promises {
            no_signed_wrap: self.has_flag(op, "nsw"),
            no_unsigned_wrap: self.has_flag(op, "nuw"),
            exact: self.has_flag(op, "isExact"),
        };
        let predicate = self.keyword(op, "predicate").or(self.keyword(op, "pred"));
        let rounds_to_nearest = self.keyword(op, "roundingmode").is_none_or(|mode| mode == "to_nearest_even");
        let out = &mut self.out;
        let result = match (name, inputs) {
            ("select", &[condition, yes, no]) => out.select(condition, yes, no),
            ("bitcast", &[a]) if a.width == width => a,
            ("extsi" | "index_cast" | "casts", &[a]) => out.resize(a, width, true),
            ("extui" | "index_castui" | "castu", &[a]) => out.resize(a, width, false),
            ("trunci", &[a]) => out.truncate(a, width, promises),
            ("cmpi" | "cmp", &[a, b]) => out.compare_as(predicate?, a, b)?,
            ("cmpf", &[a, b]) => out.float_compare(source?, float_outcomes(predicate?)?, a, b),
            ("sitofp" | "uitofp", &[a]) => out.int_to_float(a, name == "sitofp", target?),
            ("fptosi" | "fptoui", &[a]) => out.float_to_int(a, source?, width, name == "fptosi"),
            ("extf" | "truncf", &[a]) if rounds_to_nearest => {
                out.convert(a, Number::Float(source?), Number::Float(target?))
            }
            ("fma", &[a, b, c]) => out.fma(source?, a, b, c),
            ("clampf", &[a, least, most]) => {
                let raised = out.combine("maximumf", source, a, least)?;
                out.combine("minimumf", source, raised, most)?
            }
            ("sincos", &[a]) => {
                return Some(smallvec![
                    out.unary_float("sin", source?, a)?,
                    out.unary_float("cos", source?, a)?
                ]);
            }
            ("ipowi", &[a, n]) => out.function(&[a, n], width, |x| integer_power(&x[0], &x[1])),
            ("fpowi", &[a, n]) => out.float_power(source?, a, n)?,
            ("copysign", &[a, b]) => {
                let magnitude = out.unary_float("absf", source?, a)?;
                let sign = out.sign_bit(b);
                out.int(IntOp::Or, magnitude, sign)
            }
            ("addui_extended", &[a, b]) => {
                let sum = out.int(IntOp::Add, a, b);
                return Some(smallvec![sum, out.compare(Relation::Less { signed: false }, sum, a)]);
            }
            ("mulsi_extended" | "mului_extended", &[a, b]) => {
                return Some(smallvec![
                    out.int(IntOp::Mul, a, b),
                    out.high_product(a, b, name == "mulsi_extended")
                ]);
            }
            (_, &[a]) if ir.results(op).len() == 1 => match source {
                Some(format) => out.unary_float(name, format, a)?,
                None => out.unary_int(name, a)?,
            },
            (_, &[a, b]) => match source {
                Some(format) => out.float(format, binary_float(name)?, a, b),
                None => out.binary_int(name, promises, a, b)?,
            },
            _ => return None,
        };
        Some(smallvec![result])
    }
}

impl Emitter<'_> {
    /// The step of a reduction or an atomic update. Each dialect spells the `kind`s in its own way.
    pub(super) fn combine(&mut self, kind: &str, format: Option<Format>, a: Run, b: Run) -> Option<Run> {
        match (kind, format) {
            ("assign" | "xchg", _) => Some(b),
            (_, Some(format)) => Some(self.float(format, binary_float(kind)?, a, b)),
            (_, None) => self.binary_int(kind, Promises::default(), a, b),
        }
    }

    pub(super) fn widen(&mut self, value: Run, format: Format) -> Run {
        self.convert(value, Number::Float(format), Number::Float(Format::F64))
    }

    fn sign_bit(&mut self, float: Run) -> Run {
        self.int_by(IntOp::And, float, 1 << (float.width - 1))
    }

    /// The sign is worked out apart, since an odd `exponent` of more than 53 bits is even as a float.
    fn float_power(&mut self, format: Format, base: Run, exponent: Run) -> Option<Run> {
        let magnitude = self.unary_float("absf", format, base)?;
        let (x, y) = (self.widen(magnitude, format), self.int_to_float(exponent, true, Format::F64));
        let power = self.float(Format::F64, libm::pow, x, y);
        let power = self.convert(power, Number::Float(Format::F64), Number::Float(format));
        let is_odd = self.resize(exponent, 1, false);
        let sign = self.sign_bit(base);
        let signed = self.int(IntOp::Or, power, sign);
        Some(self.select(is_odd, signed, power))
    }

    fn truncate(&mut self, value: Run, width: u32, promises: Promises) -> Run {
        let mut result = self.resize(value, width, false);
        for (promised, signed) in [(promises.no_signed_wrap, true), (promises.no_unsigned_wrap, false)] {
            if promised {
                let back = self.resize(result, value.width, signed);
                let same = self.compare(Relation::Equal, back, value);
                result = self.poison_unless(same, result, "a truncation that loses bits it promises to keep");
            }
        }
        result
    }

    fn high_product(&mut self, a: Run, b: Run, signed: bool) -> Run {
        let [wide_a, wide_b] = [a, b].map(|factor| self.resize(factor, 2 * a.width, signed));
        let product = self.int(IntOp::Mul, wide_a, wide_b);
        let high = self.int_by(IntOp::ShrU, product, a.width.into());
        self.resize(high, a.width, false)
    }

    pub(super) fn compare_as(&mut self, predicate: &str, a: Run, b: Run) -> Option<Run> {
        let signed = predicate.starts_with('s');
        Some(match predicate.trim_start_matches(['s', 'u']) {
            "eq" => self.compare(Relation::Equal, a, b),
            "ne" => self.compare(Relation::Unequal, a, b),
            "lt" => self.compare(Relation::Less { signed }, a, b),
            "le" => self.compare(Relation::AtMost { signed }, a, b),
            "gt" => self.compare(Relation::Less { signed }, b, a),
            "ge" => self.compare(Relation::AtMost { signed }, b, a),
            _ => return None,
        })
    }

    fn binary_int(&mut self, name: &str, promises: Promises, a: Run, b: Run) -> Option<Run> {
        let op = match name {
            "addi" | "add" => IntOp::Add,
            "subi" | "sub" => IntOp::Sub,
            "muli" | "mul" => IntOp::Mul,
            "andi" | "and" => IntOp::And,
            "ori" | "or" => IntOp::Or,
            "xori" | "xor" => IntOp::Xor,
            "shli" | "shl" => IntOp::Shl,
            "shrui" | "shru" => IntOp::ShrU,
            "shrsi" | "shrs" => IntOp::ShrS,
            "divui" | "divu" => IntOp::DivU,
            "divsi" | "divs" => IntOp::DivS,
            "remui" | "remu" => IntOp::RemU,
            "remsi" | "rems" => IntOp::RemS,
            "minsi" | "mins" => return self.pick("slt", a, b),
            "minui" | "minu" => return self.pick("ult", a, b),
            "maxsi" | "maxs" => return self.pick("sgt", a, b),
            "maxui" | "maxu" => return self.pick("ugt", a, b),
            "ceildivui" | "ceildivu" => return Some(self.rounded_quotient(a, b, false, true)),
            "ceildivsi" | "ceildivs" => return Some(self.rounded_quotient(a, b, true, true)),
            "floordivsi" | "floordivs" => return Some(self.rounded_quotient(a, b, true, false)),
            _ => return None,
        };
        Some(self.promising(op, promises, a, b))
    }

    fn pick(&mut self, predicate: &str, a: Run, b: Run) -> Option<Run> {
        let first = self.compare_as(predicate, a, b)?;
        Some(self.select(first, a, b))
    }

    fn rounded_quotient(&mut self, a: Run, b: Run, signed: bool, up: bool) -> Run {
        let quotient = self.int(if signed { IntOp::DivS } else { IntOp::DivU }, a, b);
        let whole = self.int(IntOp::Mul, quotient, b);
        let mut adjusts = self.compare(Relation::Unequal, whole, a);
        if signed {
            // Division rounds toward zero, which is already right for a quotient of one sign.
            let signs = self.int(IntOp::Xor, a, b);
            let negative = self.compare_to(Relation::Less { signed: true }, signs, 0);
            let wrong_way = self.int_by(IntOp::Xor, negative, up.into());
            adjusts = self.int(IntOp::And, adjusts, wrong_way);
        }
        let step = self.resize(adjusts, a.width, !up);
        self.int(IntOp::Add, quotient, step)
    }

    fn unary_int(&mut self, name: &str, a: Run) -> Option<Run> {
        let count: fn(&ApInt) -> u32 = match name {
            "ctlz" => ApInt::leading_zeros,
            "cttz" => ApInt::trailing_zeros,
            "ctpop" => ApInt::count_ones,
            "absi" => return Some(self.function(&[a], a.width, |x| Ok(x[0].abs()))),
            _ => return None,
        };
        Some(self.function(&[a], a.width, move |x| Ok(ApInt::from_u64(a.width, count(&x[0]).into()))))
    }

    fn classify(&mut self, format: Format, a: Run, test: impl Fn(f64) -> bool + 'static) -> Run {
        self.function(&[a], 1, move |x| Ok(ApInt::from_u64(1, test(format.decode(x[0].low_u64())).into())))
    }

    pub(super) fn unary_float(&mut self, name: &str, format: Format, a: Run) -> Option<Run> {
        macro_rules! of_libm {
            ($($name:ident)*) => {
                match name {
                    $(stringify!($name) => |x, _| libm::$name(x),)*
                    "roundeven" => |x: f64, _| x.round_ties_even(),
                    "acosh" => |x, _| kopt_dialects::math::acosh(x),
                    "rsqrt" => |x: f64, _| 1.0 / x.sqrt(),
                    // These keep the payload of a NaN, so they work on the bits.
                    "negf" => return Some(self.int_by(IntOp::Xor, a, 1 << (a.width - 1))),
                    "absf" => return Some(self.int_by(IntOp::And, a, !(1 << (a.width - 1)))),
                    "isnan" => return Some(self.float_compare(format, UNORDERED, a, a)),
                    "isinf" => return Some(self.classify(format, a, f64::is_infinite)),
                    "isfinite" => return Some(self.classify(format, a, f64::is_finite)),
                    "isnormal" => return Some(self.classify(format, a, move |x| x.is_finite() && x.abs() >= format.least_normal())),
                    _ => return None,
                }
            };
        }
        let apply: fn(f64, f64) -> f64 = of_libm!(
            sqrt cbrt floor ceil trunc round exp exp2 expm1 log log2 log10 log1p
            sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc
        );
        Some(self.float(format, apply, a, a))
    }
}

/// A negative exponent gives the reciprocal, rounded toward zero.
fn integer_power(base: &ApInt, exponent: &ApInt) -> Result<ApInt, Undefined> {
    let one = ApInt::from_u64(base.width(), 1);
    if exponent.is_negative() && base.is_zero() {
        return Err(Undefined::Poison("a negative power of zero"));
    }
    if exponent.is_negative() && !base.abs().is_one() {
        return Ok(ApInt::zero(base.width()));
    }
    let step =
        |power: ApInt, bit| if exponent.bit(bit) { power.mul(&power).mul(base) } else { power.mul(&power) };
    Ok((0..exponent.width()).rev().fold(one, step))
}

fn binary_float(name: &str) -> Option<fn(f64, f64) -> f64> {
    /// Negative zero is below positive zero.
    fn least(a: f64, b: f64) -> f64 {
        if a.total_cmp(&b).is_le() { a } else { b }
    }
    fn greatest(a: f64, b: f64) -> f64 {
        if a.total_cmp(&b).is_ge() { a } else { b }
    }
    Some(match name {
        "addf" | "add" => |a, b| a + b,
        "subf" => |a, b| a - b,
        "mulf" | "mul" => |a, b| a * b,
        "divf" => |a, b| a / b,
        "remf" => libm::fmod,
        "powf" => libm::pow,
        "atan2" => libm::atan2,
        "minimumf" => |a, b| if a.is_nan() || b.is_nan() { a + b } else { least(a, b) },
        "maximumf" => |a, b| if a.is_nan() || b.is_nan() { a + b } else { greatest(a, b) },
        "minnumf" => |a, b| if a.is_nan() || b.is_nan() { a.min(b) } else { least(a, b) },
        "maxnumf" => |a, b| if a.is_nan() || b.is_nan() { a.max(b) } else { greatest(a, b) },
        _ => return None,
    })
}

fn float_outcomes(predicate: &str) -> Option<u8> {
    let ordered = match predicate.get(1..)? {
        "alse" | "no" => 0,
        "rue" => return Some(LESS | EQUAL | GREATER | UNORDERED),
        "rd" => LESS | EQUAL | GREATER,
        "eq" => EQUAL,
        "ne" => LESS | GREATER,
        "lt" => LESS,
        "le" => LESS | EQUAL,
        "gt" => GREATER,
        "ge" => GREATER | EQUAL,
        _ => return None,
    };
    Some(if predicate.starts_with('u') { ordered | UNORDERED } else { ordered })
}

/// What the declaration of `op` says that it computes. Each operand and result is one number, with the lanes
/// of a vector from the lowest bits up.
fn declared_semantics(ir: &Body, op: Op, widths: Vec<u32>) -> Option<Semantics<'_>> {
    let unknown = move || {
        Undefined::Unknown(format!("the interpreter cannot compute `{}` for these operands", ir.name(op)))
    };
    if let Some(evaluate) = ir.interface::<dyn Evaluate>(op) {
        return Some(Rc::new(move |operands| {
            let results = evaluate
                .evaluate(ir, operands)
                .ok_or(Undefined::Poison("operands that the op is not defined for"))?;
            let sized = results.iter().zip(&widths).map(|(result, &width)| result.zext(width));
            if results.len() == widths.len() { Ok(sized.collect()) } else { Err(unknown()) }
        }));
    }
    let fold = ir.op_def(op).fold.filter(|_| ir.has(op, Traits::NO_EFFECT))?;
    Some(Rc::new(move |operands| {
        let constants: Vec<_> = ir
            .operands(op)
            .iter()
            .zip(operands)
            .map(|(&value, bits)| to_attr(ir, ir.ty(value), bits))
            .collect();
        let result = |known: &Known| match *known {
            Known::Constant(attr) => {
                from_attr(ir, attr).ok_or(Undefined::Poison("operands that the op is not defined for"))
            }
            Known::Value(value) => ir
                .operands(op)
                .iter()
                .position(|&operand| operand == value)
                .map(|index| operands[index].clone())
                .ok_or_else(unknown),
        };
        fold(op, ir, &constants).ok_or_else(unknown)?.0.iter().map(result).collect::<Result<Numbers, _>>()
    }))
}

fn to_attr(ir: &Body, ty: Type, bits: &ApInt) -> Option<Attr> {
    let width = ty.scalar(ir).scalar_width()?;
    Some(match ty.element_count(ir) {
        Some(_) => Attr::dense(ir, ty, cut(bits, width)),
        None => Attr::from_bits(ir, ty, bits.clone()),
    })
}

fn from_attr(ir: &Body, attr: Attr) -> Option<ApInt> {
    let Some(dense) = attr.as_dense(ir) else { return attr.splat_bits(ir) };
    let lanes = (0..dense.ty.element_count(ir)? as usize).map(|lane| dense.element(ir, lane));
    Some(join(&lanes.collect::<Option<Numbers>>()?))
}
