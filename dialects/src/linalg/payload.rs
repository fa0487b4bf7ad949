//! What the region of a named op computes. Its custom form leaves the region out, so the parser builds it.

use std::cmp::Ordering;

use kopt_ir::{Builder, Type, Value, keyword_enum};

use crate::arith::{self, Cast, FloatBinary, IntBinary};
use crate::math::{self, Unary};
use crate::{Build, complex};

keyword_enum! {
    /// How integers are read when an input is converted to the type of the output.
    pub enum TypeFn("linalg.type_fn", Angled) { Signed = "cast_signed", Unsigned = "cast_unsigned" }
}

keyword_enum! {
    /// A function of one, two or three elements.
    pub enum ElementwiseKind("linalg.elementwise_kind", Angled) {
        Exp = "exp", Log = "log", Abs = "abs", Ceil = "ceil", Floor = "floor", NegF = "negf", Reciprocal = "reciprocal",
        Round = "round", Sqrt = "sqrt", Rsqrt = "rsqrt", Square = "square", Tanh = "tanh", Erf = "erf",
        Add = "add", Sub = "sub", Mul = "mul", Div = "div", DivUnsigned = "div_unsigned", MaxSigned = "max_signed",
        MinSigned = "min_signed", MaxUnsigned = "max_unsigned", MinUnsigned = "min_unsigned", PowF = "powf",
        Select = "select",
    }
}

impl ElementwiseKind {
    /// How many elements it takes.
    pub(super) fn arity(self) -> usize {
        1 + usize::from(self >= Self::Add) + usize::from(self == Self::Select)
    }

    /// Its value for `inputs`, unless it has none for their types.
    fn build(self, b: &mut Builder, inputs: &[Value]) -> Option<Value> {
        match *inputs {
            _ if inputs.len() != self.arity() => None,
            [x] => b.ty(x).is_float().then(|| self.unary(b, x))?,
            [x, y] => (b.ty(x) == b.ty(y)).then(|| self.binary(b, x, y))?,
            [condition, x, y] => Some(b.select(condition, x, y)),
            _ => None,
        }
    }

    fn unary(self, b: &mut Builder, x: Value) -> Option<Value> {
        let function = match self {
            Self::NegF => return Some(arith::NegF::build(b, x)),
            Self::Square => return Some(b.mulf(x, x)),
            Self::Reciprocal => {
                let one = b.float(b.ty(x), 1.0);
                return Some(b.divf(one, x));
            }
            Self::Exp => Unary::Exp,
            Self::Log => Unary::Log,
            Self::Abs => Unary::AbsF,
            Self::Ceil => Unary::Ceil,
            Self::Floor => Unary::Floor,
            Self::Round => Unary::Round,
            Self::Sqrt => Unary::Sqrt,
            Self::Rsqrt => Unary::Rsqrt,
            Self::Tanh => Unary::Tanh,
            Self::Erf => Unary::Erf,
            _ => return None,
        };
        Some(function.build(b, x))
    }

    fn binary(self, b: &mut Builder, x: Value, y: Value) -> Option<Value> {
        use complex::Binary as Complex;
        let ty = b.ty(x);
        let is_bool = ty == Type::I1;
        let (int, float, complex) = match self {
            Self::Add if is_bool => (IntBinary::OrI, None, None),
            Self::Mul if is_bool => (IntBinary::AndI, None, None),
            Self::Sub | Self::Div | Self::DivUnsigned | Self::MaxUnsigned | Self::MinUnsigned if is_bool => {
                return None;
            }
            Self::Add => (IntBinary::AddI, Some(FloatBinary::AddF), Some(Complex::Add)),
            Self::Sub => (IntBinary::SubI, Some(FloatBinary::SubF), Some(Complex::Sub)),
            Self::Mul => (IntBinary::MulI, Some(FloatBinary::MulF), Some(Complex::Mul)),
            Self::Div => (IntBinary::DivSI, Some(FloatBinary::DivF), Some(Complex::Div)),
            Self::DivUnsigned => (IntBinary::DivUI, None, None),
            Self::MaxSigned => (IntBinary::MaxSI, Some(FloatBinary::MaximumF), None),
            Self::MinSigned => (IntBinary::MinSI, Some(FloatBinary::MinimumF), None),
            Self::MaxUnsigned => (IntBinary::MaxUI, None, None),
            Self::MinUnsigned => (IntBinary::MinUI, None, None),
            _ => return ty.is_float().then(|| math::Binary::PowF.build(b, x, y)),
        };
        Some(if ty.is_float() {
            float?.build(b, x, y)
        } else if complex::part_type(b, ty).is_some() {
            let op = b.build_plain(complex?.def(), &[x, y], &[ty]);
            b.result(op)
        } else {
            int.build(b, x, y)
        })
    }
}

impl TypeFn {
    /// `value` as the type `to`, if there is such a conversion.
    pub fn convert(self, b: &mut Builder, value: Value, to: Type) -> Option<Value> {
        let from = b.ty(value);
        let by_sign = |signed, unsigned| if self == Self::Signed { signed } else { unsigned };
        let cast = match (from.is_float(), to.is_float(), from.scalar_width().cmp(&to.scalar_width())) {
            _ if from == to => return Some(value),
            _ if let Some(part) = complex::part_type(b, to) => {
                return self.convert_to_complex(b, value, part);
            }
            _ if from.scalar_width().is_none() || to.scalar_width().is_none() => return None,
            (true, true, Ordering::Less) => Cast::ExtF,
            (true, true, Ordering::Greater) => Cast::TruncF,
            (true, false, _) => by_sign(Cast::FPToSI, Cast::FPToUI),
            (false, true, _) => by_sign(Cast::SIToFP, Cast::UIToFP),
            _ if from == Type::INDEX || to == Type::INDEX => Cast::IndexCast,
            (false, false, Ordering::Less) => by_sign(Cast::ExtSI, Cast::ExtUI),
            (false, false, Ordering::Greater) => Cast::TruncI,
            (_, _, Ordering::Equal) => return None,
        };
        Some(cast.build(b, value, to))
    }

    fn convert_to_complex(self, b: &mut Builder, value: Value, part: Type) -> Option<Value> {
        let [real, imaginary] = match complex::part_type(b, b.ty(value)) {
            _ if !part.is_float() => return None,
            Some(_) => [complex::Re::build(b, value), complex::Im::build(b, value)],
            None => [value, b.zero(part)],
        };
        let real = self.convert(b, real, part)?;
        let imaginary = self.convert(b, imaginary, part)?;
        Some(complex::Create::of(b, real, imaginary))
    }
}

/// What an iteration makes of its inputs and of the element of its output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Payload {
    /// The input, which has the type of the output.
    Forward,
    /// The input, converted.
    Convert,
    /// A function of the inputs.
    Apply(ElementwiseKind),
    /// The output plus the product of two inputs, each less its zero point if there are two more.
    Product,
    /// A function of the output and the first input. The second only gives the size of the window.
    Pool(ElementwiseKind),
}

impl Payload {
    /// The new element of the output, which is the last of `elements`, unless their number or their types do not fit.
    pub(super) fn build(self, b: &mut Builder, cast: TypeFn, elements: &[Value]) -> Option<Value> {
        use ElementwiseKind::{Add, MaxUnsigned, MinUnsigned, Mul, Sub};
        let (&output, inputs) = elements.split_last()?;
        let ty = b.ty(output);
        match (self, inputs) {
            (Self::Forward, &[input]) => Some(input),
            (Self::Convert, &[input]) => cast.convert(b, input, ty),
            (Self::Apply(kind), _) => kind.build(b, inputs),
            (Self::Product, [_, _] | [_, _, _, _]) => {
                let mut factor = |side: usize| {
                    let value = cast.convert(b, inputs[side], ty)?;
                    let Some(&zero_point) = inputs.get(side + 2) else { return Some(value) };
                    let zero_point = cast.convert(b, zero_point, ty)?;
                    Sub.build(b, &[value, zero_point])
                };
                let factors = [factor(0)?, factor(1)?];
                let product = Mul.build(b, &factors)?;
                Add.build(b, &[output, product])
            }
            (Self::Pool(kind), &[input, _]) => {
                let cast = if matches!(kind, MaxUnsigned | MinUnsigned) { TypeFn::Unsigned } else { cast };
                let value = cast.convert(b, input, ty)?;
                kind.build(b, &[output, value])
            }
            _ => None,
        }
    }
}
