//! Short ways to build middle-level code. Each makes one op without flags, or a few.

use kopt_ir::rewrite::Literal;
use kopt_ir::{ApInt, Attr, Block, Body, Builder, Point, Type, Value, Values};

use crate::arith::{self, Cast, FloatBinary, FloatPredicate, IntBinary, IntPredicate};
use crate::mem::{self, Space};
use crate::{cf, ub};

macro_rules! binary_methods {
    ($($family:ident { $($method:ident $op:ident),* })*) => {$($(
        #[doc = concat!("[`arith::", stringify!($op), "`]")]
        fn $method(&mut self, lhs: impl Operand, rhs: impl Operand) -> Value {
            let (lhs, rhs) = pair(self.builder(), lhs, rhs);
            $family::$op.build(self.builder(), lhs, rhs)
        }
    )*)*};
}

/// A value, or a number that becomes a constant of the other operand's type.
pub trait Operand: Copy {
    /// The value, if this is one.
    fn value(self) -> Option<Value> {
        None
    }
    /// The number, if this is one or a constant.
    fn number(self, ir: &Body) -> Option<i64>;
    /// The value, or the constant of type `ty`.
    fn build(self, b: &mut Builder, ty: Type) -> Value;
}

impl Operand for Value {
    fn value(self) -> Option<Value> {
        Some(self)
    }

    fn number(self, ir: &Body) -> Option<i64> {
        ir.const_i64(self)
    }

    fn build(self, _: &mut Builder, _: Type) -> Value {
        self
    }
}

impl Operand for i64 {
    fn number(self, _: &Body) -> Option<i64> {
        Some(self)
    }

    fn build(self, b: &mut Builder, ty: Type) -> Value {
        b.int(ty, self)
    }
}

fn pair(b: &mut Builder, lhs: impl Operand, rhs: impl Operand) -> (Value, Value) {
    let ty = b.ty(lhs.value().or(rhs.value()).expect("one operand that is a value"));
    (lhs.build(b, ty), rhs.build(b, ty))
}

/// Short ways to build middle-level code. An integer operand may be a number, as in `b.addi(x, 1)`.
pub trait Build<'a> {
    /// The builder to use.
    fn builder(&mut self) -> &mut Builder<'a>;

    /// The constant of the scalar or vector type `ty` with these bits in every lane.
    fn bits(&mut self, ty: Type, bits: ApInt) -> Value {
        let b = self.builder();
        arith::Constant::build(b, Attr::splat(b, ty, bits))
    }

    /// The integer constant `value`, sign-extended or truncated to `ty`.
    fn int(&mut self, ty: Type, value: i64) -> Value {
        let width = ty.scalar(self.builder()).scalar_width().expect("a number type");
        self.bits(ty, ApInt::from_i64(width, value))
    }

    /// The float constant of type `ty` that is nearest to `value`.
    fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = Literal::Float(value).bits(self.builder(), ty).expect("a float type");
        self.bits(ty, bits)
    }

    /// `true` or `false`
    fn bool(&mut self, value: bool) -> Value {
        self.int(Type::I1, value.into())
    }

    /// The number, vector or pointer of type `ty` whose bits are all zero.
    fn zero(&mut self, ty: Type) -> Value {
        match Space::of_type(self.builder(), ty) {
            Some(_) => mem::Constant::build(self.builder(), 0, ty),
            None => self.int(ty, 0),
        }
    }

    /// [`ub::Poison`]
    fn poison(&mut self, ty: Type) -> Value {
        ub::poison(self.builder(), ty)
    }

    binary_methods! {
        IntBinary {
            addi AddI, subi SubI, muli MulI, divui DivUI, divsi DivSI, remui RemUI, remsi RemSI,
            andi AndI, ori OrI, xori XOrI, shli ShLI, shrui ShRUI, shrsi ShRSI,
            maxsi MaxSI, maxui MaxUI, minsi MinSI, minui MinUI
        }
        FloatBinary { addf AddF, subf SubF, mulf MulF, divf DivF }
    }

    /// Every bit flipped.
    fn not(&mut self, value: Value) -> Value {
        self.xori(value, -1)
    }

    /// [`arith::CmpI`]
    fn cmpi(&mut self, predicate: IntPredicate, lhs: impl Operand, rhs: impl Operand) -> Value {
        let (lhs, rhs) = pair(self.builder(), lhs, rhs);
        arith::CmpI::build(self.builder(), predicate, lhs, rhs)
    }

    /// [`arith::CmpF`]
    fn cmpf(&mut self, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Value {
        arith::CmpF::build(self.builder(), predicate, lhs, rhs)
    }

    /// [`arith::Select`]
    fn select(&mut self, condition: Value, on_true: impl Operand, on_false: impl Operand) -> Value {
        let (on_true, on_false) = pair(self.builder(), on_true, on_false);
        arith::Select::build(self.builder(), condition, on_true, on_false)
    }

    /// An integer or index as the integer or index type `ty`: itself, truncated, or extended with zeros.
    fn zext(&mut self, value: Value, ty: Type) -> Value {
        resize(self.builder(), value, ty, Cast::ExtUI, Cast::IndexCastUI)
    }

    /// An integer or index as the integer or index type `ty`: itself, truncated, or extended with its sign.
    fn sext(&mut self, value: Value, ty: Type) -> Value {
        resize(self.builder(), value, ty, Cast::ExtSI, Cast::IndexCast)
    }

    /// The bits of a number as the type `ty` of the same width.
    fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        let b = self.builder();
        if b.ty(value) == ty { value } else { Cast::Bitcast.build(b, value, ty) }
    }

    /// The first multiple of the power of two `align` from `ptr` on, in the same object.
    fn align_up(&mut self, ptr: Value, align: u64) -> Value {
        let b = self.builder();
        let address = mem::ToInt::build(b, ptr);
        let negated = b.subi(0, address);
        let gap = b.andi(negated, align as i64 - 1);
        b.offset(ptr, gap)
    }

    /// The address `bytes` after `ptr`, in the same object.
    fn offset(&mut self, ptr: Value, bytes: impl Operand) -> Value {
        let b = self.builder();
        if bytes.number(b) == Some(0) {
            return ptr;
        }
        let bytes = bytes.build(b, Type::I64);
        mem::Offset::build(b, ptr, bytes, true)
    }

    /// `ptr` as a pointer into `space`.
    fn cast_ptr(&mut self, ptr: Value, space: Space) -> Value {
        let b = self.builder();
        if Space::of(b, ptr) == Some(space) { ptr } else { mem::Cast::build(b, ptr, space.ptr(b)) }
    }

    /// [`mem::Load`]
    fn load(&mut self, ptr: Value, ty: Type, align: u64) -> Value {
        mem::Load::build(self.builder(), ptr, ty, align)
    }

    /// [`mem::Store`]
    fn store(&mut self, value: Value, ptr: Value, align: u64) {
        mem::Store::build(self.builder(), value, ptr, align);
    }

    /// [`cf::Br`]
    fn br(&mut self, target: Block, args: &[Value]) {
        cf::Br::build(self.builder(), (target, args));
    }

    /// [`cf::CondBr`]
    fn cond_br(&mut self, condition: Value, on_true: (Block, &[Value]), on_false: (Block, &[Value])) {
        cf::CondBr::build(self.builder(), condition, on_true, on_false);
    }

    /// Builds two paths of blocks that meet again here; each gives values of the types `results`.
    fn if_else(
        &mut self,
        condition: Value,
        results: &[Type],
        on_true: impl FnOnce(&mut Builder) -> Values,
        on_false: impl FnOnce(&mut Builder) -> Values,
    ) -> Values {
        let b = self.builder();
        let (join, resume) = open_gap(b, results);
        let head = b.block();
        let (second, first) = (b.block_after(head, &[]), b.block_after(head, &[]));
        b.cond_br(condition, (first, &[]), (second, &[]));
        b.point = Point::End(first);
        let values = on_true(b);
        b.br(join, &values);
        b.point = Point::End(second);
        let values = on_false(b);
        b.br(join, &values);
        b.point = resume;
        b.args(join).into()
    }

    /// Builds blocks that run only if `condition` holds.
    fn if_then(&mut self, condition: Value, on_true: impl FnOnce(&mut Builder)) {
        let b = self.builder();
        let (join, resume) = open_gap(b, &[]);
        let head = b.block();
        let then = b.block_after(head, &[]);
        b.cond_br(condition, (then, &[]), (join, &[]));
        b.point = Point::End(then);
        on_true(b);
        b.br(join, &[]);
        b.point = resume;
    }

    /// Builds a loop that runs at least once. `body` gets the loop's values, which start as `initial`,
    /// and gives whether to iterate again and their next state. The last state is returned.
    fn do_while(
        &mut self,
        initial: &[Value],
        body: impl FnOnce(&mut Builder, &[Value]) -> (Value, Values),
    ) -> Values {
        let b = self.builder();
        let (exit, resume) = open_gap(b, &[]);
        let head = b.block();
        let types = b.types(initial);
        let header = b.block_after(head, &types);
        b.br(header, initial);
        b.point = Point::End(header);
        let state = Values::from_slice(b.args(header));
        let (again, next) = body(b, &state);
        b.cond_br(again, (header, &next), (exit, &[]));
        b.point = resume;
        next
    }
}

impl<'a> Build<'a> for Builder<'a> {
    fn builder(&mut self) -> &mut Builder<'a> {
        self
    }
}

/// Moves what follows the builder to a new block with arguments `args`, and leaves the builder at the
/// end of the old one. Returns the new block, and the builder's place in it.
fn open_gap(b: &mut Builder, args: &[Type]) -> (Block, Point) {
    let head = b.block();
    let point = b.point;
    let loc = b.loc;
    let tail = b.split_block(point);
    for &ty in args {
        b.add_arg(tail, ty, loc);
    }
    b.point = Point::End(head);
    (tail, b.start_of(tail))
}

fn resize(b: &mut Builder, value: Value, ty: Type, extend: Cast, index: Cast) -> Value {
    let cast = match (b.ty(value).scalar(b).int_width(), ty.scalar(b).int_width()) {
        _ if b.ty(value) == ty => return value,
        (Some(from), Some(to)) if from < to => extend,
        (Some(_), Some(_)) => Cast::TruncI,
        _ => index,
    };
    cast.build(b, value, ty)
}
