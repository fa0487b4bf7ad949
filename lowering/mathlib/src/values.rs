//! The values that routines are written with. Each operation on them records one instruction.
//!
//! A value knows its type only while recording, so one routine serves f32 and f64. A literal takes the type
//! of the value beside it.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use crate::format::Format;
use crate::program::{Op, Relation, Table, Ty};
use crate::record::{Node, Values, emit};

/// An f32 or an f64.
#[derive(Clone, Copy)]
pub(crate) struct Float(pub Node);

/// An integer. `>>` shifts zeros in; comparisons are signed unless their name says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Int(pub Node);

#[derive(Clone, Copy)]
pub(crate) struct Bool(pub Node);

/// A `T`, or a literal that can become one.
pub(crate) trait Operand<T>: Copy {
    fn beside(self, other: T) -> T;
}

impl Operand<Float> for f64 {
    fn beside(self, other: Float) -> Float {
        Float::constant(other.format(), self)
    }
}

impl Operand<Int> for i64 {
    fn beside(self, other: Int) -> Int {
        Int::constant(other.width(), self)
    }
}

macro_rules! value {
    ($name:ident: $($trait:ident $method:ident $op:ident),*) => {
        impl Values for $name {
            fn nodes(self) -> Vec<Node> {
                vec![self.0]
            }
            fn take(nodes: &mut &[Node]) -> Self {
                $name(*nodes.split_off_first().expect("a node for each value"))
            }
        }

        impl Operand<$name> for $name {
            fn beside(self, other: $name) -> $name {
                assert_eq!(self.0.ty, other.0.ty);
                self
            }
        }

        impl $name {
            fn binary(self, op: Op, rhs: impl Operand<Self>) -> Self {
                $name(emit(op, &[self.0, rhs.beside(self).0], self.0.ty))
            }
        }

        $(impl<R: Operand<$name>> $trait<R> for $name {
            type Output = $name;
            fn $method(self, rhs: R) -> $name {
                self.binary(Op::$op, rhs)
            }
        })*
    };
}
value!(Float: Add add Add, Sub sub Sub, Mul mul Mul, Div div Div);
value!(Int: Add add Add, Sub sub Sub, Mul mul Mul, BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor,
    Shl shl Shl, Shr shr ShrU);
value!(Bool: BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

macro_rules! number {
    ($name:ident, $literal:ty) => {
        impl Sub<$name> for $literal {
            type Output = $name;
            fn sub(self, rhs: $name) -> $name {
                rhs.lit(self) - rhs
            }
        }

        impl $name {
            /// A constant of this value's type.
            pub(crate) fn lit(self, value: $literal) -> Self {
                value.beside(self)
            }
            /// This value, but `other` where `condition` holds.
            pub(crate) fn unless(self, condition: Bool, other: impl Operand<Self>) -> Self {
                condition.select(other.beside(self), self)
            }
            pub(crate) fn min(self, rhs: impl Operand<Self>) -> Self {
                self.binary(Op::Min, rhs)
            }
            pub(crate) fn max(self, rhs: impl Operand<Self>) -> Self {
                self.binary(Op::Max, rhs)
            }
            fn compare(self, relation: Relation, rhs: impl Operand<Self>) -> Bool {
                Bool(emit(Op::Compare(relation), &[self.0, rhs.beside(self).0], Ty::Int(1)))
            }
            pub(crate) fn eq(self, rhs: impl Operand<Self>) -> Bool {
                self.compare(Relation::Eq, rhs)
            }
            pub(crate) fn ne(self, rhs: impl Operand<Self>) -> Bool {
                self.compare(Relation::Ne, rhs)
            }
            pub(crate) fn lt(self, rhs: impl Operand<Self>) -> Bool {
                self.compare(Relation::Lt, rhs)
            }
            pub(crate) fn le(self, rhs: impl Operand<Self>) -> Bool {
                self.compare(Relation::Le, rhs)
            }
            pub(crate) fn gt(self, rhs: impl Operand<Self>) -> Bool {
                rhs.beside(self).lt(self)
            }
            pub(crate) fn ge(self, rhs: impl Operand<Self>) -> Bool {
                rhs.beside(self).le(self)
            }
        }
    };
}
number!(Float, f64);
number!(Int, i64);

impl Neg for Float {
    type Output = Float;
    fn neg(self) -> Float {
        self.unary(Op::Neg)
    }
}

impl Neg for Int {
    type Output = Int;
    fn neg(self) -> Int {
        0 - self
    }
}

impl Not for Bool {
    type Output = Bool;
    fn not(self) -> Bool {
        self ^ Bool(emit(Op::Const(1), &[], Ty::Int(1)))
    }
}

impl Bool {
    pub(crate) fn select<T: Values>(self, then: T, otherwise: T) -> T {
        let pick = |(a, b): (Node, Node)| {
            assert_eq!(a.ty, b.ty);
            emit(Op::Select, &[self.0, a, b], a.ty)
        };
        let picked: Vec<Node> = then.nodes().into_iter().zip(otherwise.nodes()).map(pick).collect();
        T::take(&mut &picked[..])
    }

    /// 0 or 1.
    pub(crate) fn to_int(self, width: u32) -> Int {
        Int(self.0).resize(width)
    }
}

impl Float {
    pub(crate) fn constant(format: Format, value: f64) -> Float {
        Float(emit(Op::Const(format.bits_of(value).into()), &[], format.ty()))
    }

    pub(crate) fn format(self) -> Format {
        if self.0.ty == Ty::F64 { Format::F64 } else { Format::F32 }
    }

    pub(crate) fn is_f32(self) -> bool {
        self.format() == Format::F32
    }

    /// The first choice in an f32 routine and the second in an f64 routine.
    pub(crate) fn pick<T>(self, single: T, double: T) -> T {
        if self.is_f32() { single } else { double }
    }

    pub(crate) fn unary(self, op: Op) -> Float {
        Float(emit(op, &[self.0], self.0.ty))
    }

    pub(crate) fn abs(self) -> Float {
        self.unary(Op::Abs)
    }

    pub(crate) fn trunc(self) -> Float {
        self.unary(Op::Trunc)
    }

    pub(crate) fn round_even(self) -> Float {
        self.unary(Op::RoundEven)
    }

    pub(crate) fn copysign(self, sign: Float) -> Float {
        self.binary(Op::CopySign, sign)
    }

    pub(crate) fn is_nan(self) -> Bool {
        self.ne(self)
    }

    pub(crate) fn is_finite(self) -> Bool {
        self.abs().lt(f64::INFINITY)
    }

    pub(crate) fn is_infinite(self) -> Bool {
        self.abs().eq(f64::INFINITY)
    }

    /// Whether the sign bit is set.
    pub(crate) fn is_negative(self) -> Bool {
        self.bits().lt(0)
    }

    pub(crate) fn negate_if(self, condition: Bool) -> Float {
        self.unless(condition, -self)
    }

    /// The lesser of this value and `limit`; unlike `min`, it keeps a NaN.
    pub(crate) fn at_most(self, limit: f64) -> Float {
        self.unless(self.gt(limit), limit)
    }

    pub(crate) fn bits(self) -> Int {
        Int(emit(Op::Bitcast, &[self.0], Ty::Int(self.0.ty.width())))
    }

    /// The integer part, as wide as the float.
    pub(crate) fn to_int(self) -> Int {
        Int(emit(Op::FloatToInt, &[self.0], Ty::Int(self.0.ty.width())))
    }
}

impl Int {
    pub(crate) fn constant(width: u32, value: i64) -> Int {
        Int(emit(Op::Const(i128::from(value) as u128 & u128::MAX >> (128 - width)), &[], Ty::Int(width)))
    }

    pub(crate) fn width(self) -> u32 {
        self.0.ty.width()
    }

    /// Unsigned less-than.
    pub(crate) fn below(self, rhs: impl Operand<Int>) -> Bool {
        self.compare(Relation::Below, rhs)
    }

    pub(crate) fn shr_signed(self, rhs: impl Operand<Int>) -> Int {
        self.binary(Op::ShrS, rhs)
    }

    /// The number of leading zeros, in 32 bits.
    pub(crate) fn leading_zeros(self) -> Int {
        Int(emit(Op::LeadingZeros, &[self.0], self.0.ty)).resize(32)
    }

    pub(crate) fn is_odd(self) -> Bool {
        (self & 1).ne(0)
    }

    /// Truncates, or extends with zeros.
    pub(crate) fn resize(self, width: u32) -> Int {
        let op = if width < self.width() { Op::Truncate } else { Op::ZeroExtend };
        if width == self.width() { self } else { Int(emit(op, &[self.0], Ty::Int(width))) }
    }

    /// The float with these bits.
    pub(crate) fn as_float(self) -> Float {
        Float(emit(Op::Bitcast, &[self.0], if self.width() == 64 { Ty::F64 } else { Ty::F32 }))
    }

    /// The float nearest to this signed number.
    pub(crate) fn to_float(self, format: Format) -> Float {
        Float(emit(Op::IntToFloat, &[self.0], format.ty()))
    }

    /// The element of `table` at this index.
    pub(crate) fn look_up(self, table: &'static Table) -> Int {
        Int(emit(Op::Lookup(table), &[self.0], Ty::Int(table.width)))
    }
}
