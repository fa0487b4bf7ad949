//! Floats of the IR with Rust's operators, so that a formula reads as it is written on paper.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Sub};

use kopt_dialects::Build;
use kopt_dialects::arith::{self, FastMath, FloatBinary, FloatPredicate};
use kopt_dialects::math;
use kopt_ir::{Builder, Type, Value};

/// Builds the ops of one formula, on floats of one type.
pub(super) struct Emitter<'b> {
    builder: RefCell<Builder<'b>>,
    ty: Type,
    flags: FastMath,
}

impl<'b> Emitter<'b> {
    pub(super) fn new(builder: Builder<'b>, ty: Type, flags: FastMath) -> Self {
        Self { builder: RefCell::new(builder), ty, flags }
    }

    pub(super) fn real(&self, value: Value) -> Real<'_, 'b> {
        Real { value, emitter: self }
    }

    fn emit(&self, build: impl FnOnce(&mut Builder) -> Value) -> Real<'_, 'b> {
        let b = &mut *self.builder.borrow_mut();
        let value = build(b);
        let op = b.defining_op(value).expect("a new op");
        self.flags.apply(b, op);
        self.real(value)
    }
}

/// A float, or the `i1` that compares two.
#[derive(Clone, Copy)]
pub(super) struct Real<'e, 'b> {
    pub value: Value,
    emitter: &'e Emitter<'b>,
}

/// A [`Real`], or a number that becomes one.
pub(super) trait Term<'e, 'b> {
    fn beside(self, other: Real<'e, 'b>) -> Real<'e, 'b>;
}

impl<'e, 'b> Term<'e, 'b> for Real<'e, 'b> {
    fn beside(self, _: Self) -> Self {
        self
    }
}

impl<'e, 'b> Term<'e, 'b> for f64 {
    fn beside(self, other: Real<'e, 'b>) -> Real<'e, 'b> {
        other.emitter.emit(|b| b.float(other.emitter.ty, self))
    }
}

impl<'e, 'b> Real<'e, 'b> {
    fn with(self, other: impl Term<'e, 'b>, build: impl FnOnce(&mut Builder, Value, Value) -> Value) -> Self {
        let other = other.beside(self);
        self.emitter.emit(|b| build(b, self.value, other.value))
    }

    pub(super) fn apply(self, function: math::Unary) -> Self {
        self.emitter.emit(|b| function.build(b, self.value))
    }

    pub(super) fn apply_with(self, function: math::Binary, other: impl Term<'e, 'b>) -> Self {
        self.with(other, |b, x, y| function.build(b, x, y))
    }

    pub(super) fn combine(self, kind: FloatBinary, other: impl Term<'e, 'b>) -> Self {
        self.with(other, |b, x, y| kind.build(b, x, y))
    }

    pub(super) fn is(self, predicate: FloatPredicate, other: impl Term<'e, 'b>) -> Self {
        self.with(other, |b, x, y| b.cmpf(predicate, x, y))
    }

    /// `yes` if this comparison holds, and else `no`.
    pub(super) fn choose(self, yes: impl Term<'e, 'b>, no: impl Term<'e, 'b>) -> Self {
        let yes = yes.beside(self);
        self.with(no, |b, condition, no| b.select(condition, yes.value, no))
    }

    /// Whether this magnitude is so near the greatest float that the sum of a few like it overflows.
    pub(super) fn is_huge(self) -> Self {
        let most = if self.emitter.ty == Type::F32 { f64::from(f32::MAX) } else { f64::MAX };
        self.is(FloatPredicate::Ogt, most / 8.0)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $build:ident),*) => {$(
        impl<'e, 'b, T: Term<'e, 'b>> $trait<T> for Real<'e, 'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.with(other, |b, x, y| b.$build(x, y))
            }
        }
    )*};
}

operators!(Add add addf, Sub sub subf, Mul mul mulf, Div div divf, BitAnd bitand andi, BitOr bitor ori);

impl Neg for Real<'_, '_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.emitter.emit(|b| arith::NegF::build(b, self.value))
    }
}
