//! What the code that `rules!` writes calls. Nothing else may.

use smallvec::SmallVec;

use super::Literal;
use crate::{ApInt, Attr, Body, Builder, Op, OpDef, OpKind, Traits, Type, Value, Values};

/// Rules leave constants of wider integers alone, since arithmetic on those is not linear.
const MAX_WIDTH: u32 = 1 << 14;

/// An op that can stand in a rule. `#[op]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand in a rule",
    label = "not a simple op",
    note = "it must be `PURE` or `NO_EFFECT`, with single operands, one result and no regions or successors"
)]
pub trait Node: OpKind {
    const OPERANDS: usize;
    /// The properties that have no default.
    const REQUIRED: &'static [&'static str];
    /// The type of its result, if its operands tell.
    fn result_type(ir: &Body, operands: &[Value]) -> Option<Type>;
}

/// Whether each of `required` is in `given`.
pub const fn gives_all(given: &[&str], required: &[&str]) -> bool {
    const fn contains(names: &[&str], name: &str) -> bool {
        match names {
            [] => false,
            [first, rest @ ..] => first.eq_ignore_ascii_case(name) || contains(rest, name),
        }
    }
    match required {
        [] => true,
        [first, rest @ ..] => contains(given, first) && gives_all(given, rest),
    }
}

/// The two operands of `op`, and then the other way round if it commutes.
#[inline(always)]
pub fn orders<K: Node>(ir: &Body, op: K) -> impl Iterator<Item = [Value; 2]> + use<K> {
    let operands = ir.operands(op.into());
    let count = if K::def().traits.contains(Traits::COMMUTATIVE) { 2 } else { 1 };
    [[operands[0], operands[1]], [operands[1], operands[0]]].into_iter().take(count)
}

#[inline]
pub fn constant(ir: &Body, value: Value) -> Option<&ApInt> {
    ir.const_int(value).filter(|bits| bits.width() <= MAX_WIDTH)
}

#[inline]
pub fn splat(ir: &Body, value: Value) -> Option<ApInt> {
    let constant = ir.constant(value)?;
    if ir.ty(value).scalar(ir).scalar_width()? <= MAX_WIDTH { constant.splat_bits(ir) } else { None }
}

#[inline]
pub fn is_literal(ir: &Body, value: Value, literal: Literal) -> bool {
    splat(ir, value).is_some_and(|bits| Some(bits) == literal.bits(ir, ir.ty(value)))
}

/// Whether there are constants of the shape of the operands and the result of `op`.
pub fn has_constants(ir: &Body, op: Op) -> bool {
    let mut types = ir.operands(op).iter().copied().chain(ir.results(op)).map(|value| ir.ty(value));
    types.all(|ty| {
        (ty.element(ir).is_none() || ty.element_count(ir).is_some())
            && ty.scalar(ir).scalar_width().is_none_or(|width| (1..=MAX_WIDTH).contains(&width))
    })
}

/// An operand of an op that is being built. A constant has no type yet.
pub enum Part {
    Value(Value),
    Literal(Literal),
    Bits(ApInt),
}

impl Part {
    /// The value, with the type `ty` if it is a constant. That is made by the dialect of `user` if it can.
    pub fn build(&self, b: &mut Builder, user: &OpDef, ty: Type) -> Value {
        let bits = match self {
            Self::Value(value) => return *value,
            Self::Literal(literal) => literal.bits(b, ty),
            Self::Bits(bits) => (Some(bits.width()) == ty.scalar(b).scalar_width()).then(|| bits.clone()),
        };
        let constant = bits.and_then(|bits| b.materialize_for(user, Attr::splat(b, ty, bits), ty));
        constant.unwrap_or_else(|| panic!("a rule makes a constant that is no '{}'", ty.display(b)))
    }
}

/// Makes a `K` with default properties. `fallback` is the type of whatever the declaration gives none.
pub fn build<K: Node>(b: &mut Builder, parts: &[Part], ty: Option<Type>, fallback: Type) -> K {
    let operands = build_operands(b, K::def(), parts, fallback);
    let ty = ty.or_else(|| K::result_type(b, &operands)).unwrap_or(fallback);
    K::wrap(b.build_plain(K::def(), &operands, &[ty]))
}

fn build_operands(b: &mut Builder, def: &OpDef, parts: &[Part], fallback: Type) -> Values {
    let type_of = |position: usize| {
        let constraint = def.operands[position].constraint;
        let like = parts.iter().zip(def.operands).find_map(|(part, other)| match part {
            Part::Value(value) if other.constraint.summary == constraint.summary => Some(b.ty(*value)),
            _ => None,
        });
        constraint.only.map(|only| only(b)).or(like).unwrap_or(fallback)
    };
    let types: SmallVec<[Type; 3]> = (0..parts.len()).map(type_of).collect();
    parts.iter().zip(types).map(|(part, ty)| part.build(b, def, ty)).collect()
}
