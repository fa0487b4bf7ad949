//! Small pieces of code that several expansions build. All of them work on scalars of any width.

use kopt_dialects::arith::{Cast, IntPredicate};
use kopt_dialects::math::IntUnary;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, Operand, vector};
use kopt_ir::{Body, Builder, Type, Value, Values};
use kopt_mathlib::Format;

/// Whether every target has integers of `width` bits.
pub(super) fn is_native_width(width: u32) -> bool {
    matches!(width, 8 | 16 | 32 | 64)
}

/// The format of the float type `ty`, if kopt compiles it.
pub(super) fn format_of(ty: Type) -> Option<Format> {
    match ty {
        Type::F16 => Some(Format::F16),
        Type::BF16 => Some(Format::BF16),
        Type::F32 => Some(Format::F32),
        Type::F64 => Some(Format::F64),
        _ => None,
    }
}

pub(super) fn is_half(ty: Type) -> bool {
    ty == Type::F16 || ty == Type::BF16
}

/// The bits of the scalar number `value`.
pub(super) fn width_of(ir: &Body, value: Value) -> u32 {
    ir.ty(value).scalar_width().expect("a scalar number")
}

pub(super) fn one(value: Value) -> Values {
    Values::from_slice(&[value])
}

pub(super) trait Emit<'a>: Build<'a> {
    fn is_zero(&mut self, value: Value) -> Value {
        self.cmpi(IntPredicate::Eq, value, 0)
    }

    fn is_nonzero(&mut self, value: Value) -> Value {
        self.cmpi(IntPredicate::Ne, value, 0)
    }

    fn is_negative(&mut self, value: Value) -> Value {
        self.cmpi(IntPredicate::Slt, value, 0)
    }

    fn negate_if(&mut self, condition: Value, value: Value) -> Value {
        let negated = self.subi(0, value);
        self.select(condition, negated, value)
    }

    /// The magnitude of a signed integer, and whether it is negative.
    fn magnitude(&mut self, value: Value) -> (Value, Value) {
        let is_negative = self.is_negative(value);
        (self.negate_if(is_negative, value), is_negative)
    }

    /// `value` with 1 added where `flag` holds.
    fn add_flag(&mut self, value: Value, flag: Value) -> Value {
        let ty = self.builder().ty(value);
        let increment = self.zext(flag, ty);
        self.addi(value, increment)
    }

    /// Truncates, or extends with the sign or with zeros.
    fn resize(&mut self, value: Value, ty: Type, is_signed: bool) -> Value {
        if is_signed { self.sext(value, ty) } else { self.zext(value, ty) }
    }

    /// The bits of `value` from `position` on, as the integer type `ty`.
    fn field(&mut self, value: Value, position: u64, ty: Type) -> Value {
        let shifted = if position == 0 { value } else { self.shrui(value, position as i64) };
        self.zext(shifted, ty)
    }

    /// The integer of type `ty` that holds `pieces`, the first one lowest.
    fn concatenate(&mut self, pieces: &[Value], ty: Type) -> Value {
        let mut whole = self.zext(pieces[0], ty);
        let mut position = width_of(self.builder(), pieces[0]);
        for &piece in &pieces[1..] {
            let widened = self.zext(piece, ty);
            let placed = self.shli(widened, i64::from(position));
            whole = self.ori(whole, placed);
            position += width_of(self.builder(), piece);
        }
        whole
    }

    /// A float in another format: itself, extended or rounded.
    fn convert_float(&mut self, value: Value, ty: Type) -> Value {
        let b = self.builder();
        match b.ty(value) {
            from if from == ty => value,
            from if from.scalar_width() < ty.scalar_width() => Cast::ExtF.build(b, value, ty),
            _ => Cast::TruncF.build(b, value, ty),
        }
    }

    /// A float as an `f32` if it has 16 bits.
    fn widen_half(&mut self, value: Value) -> Value {
        if is_half(self.builder().ty(value)) { self.convert_float(value, Type::F32) } else { value }
    }

    /// The lanes of a vector.
    fn lanes(&mut self, value: Value) -> Values {
        let b = self.builder();
        (0..b.ty(value).lanes(b).unwrap_or(0)).map(|lane| vector::Extract::lane(b, value, lane)).collect()
    }

    /// A number, pointer or vector as an integer with its bits.
    fn to_bits(&mut self, value: Value) -> Value {
        let b = self.builder();
        match b.ty(value) {
            ty if ty.lanes(b).is_some() => {
                let lanes: Values = b.lanes(value).into_iter().map(|lane| b.to_bits(lane)).collect();
                b.concatenate(&lanes, Type::int(width_of(b, lanes[0]) * lanes.len() as u32))
            }
            ty if Space::of_type(b, ty).is_some() => mem::ToInt::build(b, value),
            Type::INDEX => b.zext(value, Type::I64),
            _ => b.bitcast(value, Type::int(width_of(b, value))),
        }
    }

    /// The value of type `ty` that the low bits of an integer stand for.
    fn bits_as(&mut self, bits: Value, ty: Type) -> Value {
        let b = self.builder();
        let scalar = ty.scalar(b);
        let width = scalar.scalar_width().unwrap_or(64);
        if let Some(count) = ty.lanes(b) {
            let lane = |lane: usize| {
                let field = b.field(bits, lane as u64 * u64::from(width), Type::int(width));
                b.bits_as(field, scalar)
            };
            let lanes: Values = (0..count).map(lane).collect();
            return vector::FromElements::build(b, &lanes, ty);
        }
        let bits = b.zext(bits, Type::int(width));
        match ty {
            _ if Space::of_type(b, ty).is_some() => mem::FromInt::build(b, bits, ty),
            Type::INDEX => b.zext(bits, ty),
            _ => b.bitcast(bits, ty),
        }
    }

    /// An integer as an `f32` or `f64`, by way of its top `kept` bits, at most 64. The lowest of them is set if
    /// any below is, so that rounding the result to at most `kept - 2` bits is as good as rounding the integer.
    fn int_to_float_by_top_bits(&mut self, value: Value, is_signed: bool, kept: i64, ty: Type) -> Value {
        let b = self.builder();
        let format = format_of(ty).expect("f32 or f64");
        let width = width_of(b, value);
        let (magnitude, is_negative) = if is_signed { b.magnitude(value) } else { (value, b.bool(false)) };
        let zeros = IntUnary::Ctlz.build(b, magnitude);
        let zeros = b.zext(zeros, Type::I32);
        let excess = b.subi(i64::from(width) - kept, zeros);
        let dropped = b.maxsi(excess, 0);
        let amount = b.zext(dropped, Type::int(width));
        let top = b.shrui(magnitude, amount);
        let restored = b.shli(top, amount);
        let is_inexact = b.cmpi(IntPredicate::Ne, restored, magnitude);
        let small = Type::int(if kept <= 32 { 32 } else { 64 });
        let top = b.zext(top, small);
        let sticky = b.zext(is_inexact, small);
        let top = b.ori(top, sticky);
        let rounded = Cast::UIToFP.build(b, top, ty);
        // A scale that is cut off still overflows, as it should.
        let exponent = b.minsi(dropped, format.bias());
        let scale = b.power_of_two(exponent, is_negative, ty);
        b.mulf(rounded, scale)
    }

    /// `2^exponent` or its negative, for a normal exponent in an `i32`.
    fn power_of_two(&mut self, exponent: Value, is_negative: Value, ty: Type) -> Value {
        let format = format_of(ty).expect("f32 or f64");
        let sign = 2 * (format.bias() + 1);
        let negative = self.int(Type::I32, format.bias() + sign);
        let positive = format.bias();
        let base = self.select(is_negative, negative, positive);
        let top = self.addi(exponent, base);
        let top = self.zext(top, Type::int(format.width()));
        let bits = self.shli(top, format.precision() - 1);
        self.bitcast(bits, ty)
    }

    /// Loads a piece of what `load` does, with its flags.
    fn load_piece(&mut self, load: mem::Load, offset: u64, ty: Type) -> Value {
        let b = self.builder();
        let ptr = load.ptr(b);
        let align = mem::align_at(load.align(b), offset);
        let ptr = b.offset(ptr, offset as i64);
        let piece = b.rebuild(*load, &[&[ptr]], &[ty]);
        b.cast::<mem::Load>(piece).expect("a copy of a load").set_align(b, align);
        b.result(piece)
    }

    /// Stores a piece of what `store` does, with its flags.
    fn store_piece(&mut self, store: mem::Store, offset: u64, value: Value) {
        let b = self.builder();
        let ptr = store.ptr(b);
        let align = mem::align_at(store.align(b), offset);
        let ptr = b.offset(ptr, offset as i64);
        let piece = b.rebuild(*store, &[&[value], &[ptr]], &[]);
        b.cast::<mem::Store>(piece).expect("a copy of a store").set_align(b, align);
    }

    /// Builds a loop over `start, start + step, ...` for as long as that is below `end`, unsigned.
    fn for_range(
        &mut self,
        start: Value,
        end: Value,
        step: impl Operand,
        body: impl FnOnce(&mut Builder, Value),
    ) {
        let is_entered = self.cmpi(IntPredicate::Ult, start, end);
        self.if_then(is_entered, |b| {
            b.do_while(&[start], |b, state| {
                body(b, state[0]);
                let next = b.addi(state[0], step);
                (b.cmpi(IntPredicate::Ult, next, end), one(next))
            });
        });
    }
}

impl<'a> Emit<'a> for Builder<'a> {}
