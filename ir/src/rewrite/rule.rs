//! What [`rules!`](macro@super::rules) declares.
//!
//! A rule exists twice: as a matcher that is compiled to plain tests, and as a [`Pattern`], from which a checker
//! builds every small piece of IR that it could match.

use crate::text::float_bits;
use crate::{ApInt, Builder, Context, Op, OpDef, Type};

/// A set of rewrite rules.
#[derive(Clone, Copy)]
pub struct Rules {
    #[doc(hidden)]
    pub all: &'static [Rule],
    #[doc(hidden)]
    pub dispatch: fn(Op, &mut Builder) -> bool,
}

impl Rules {
    /// Replaces `op`, before which `b` stands, by the first rule that matches it. Says whether one did.
    #[inline(always)]
    pub fn apply(self, op: impl Into<Op>, b: &mut Builder) -> bool {
        (self.dispatch)(op.into(), b)
    }

    /// The rules in their order. One that is generic is there once for each choice of ops.
    pub fn all(self) -> &'static [Rule] {
        self.all
    }
}

/// One of a set of [`Rules`].
pub struct Rule {
    /// Its name, with the ops that were chosen for it: `narrow<AndI, ExtUI>`.
    pub name: &'static str,
    /// The shape of what it matches, without its conditions.
    pub pattern: Pattern,
    /// [`Rules::apply`] for this rule alone, and for an op of the kind at the root of its pattern.
    pub apply: fn(Op, &mut Builder) -> bool,
}

/// A tree of ops.
#[non_exhaustive]
pub enum Pattern {
    /// Any value; the same wherever this number is.
    Variable(usize),
    /// Any scalar integer constant.
    Constant,
    /// Any number, or vector with one number in every lane.
    Splat,
    /// That number, in every lane.
    Literal(Literal),
    /// The result of an op with these operands, and any properties.
    Op(&'static OpDef, &'static [Pattern]),
}

/// A number that is written in a rule.
#[derive(Clone, Copy, Debug)]
pub enum Literal {
    /// It is sign-extended or truncated to its type.
    Int(i64),
    /// It is rounded to its type.
    Float(f64),
}

impl Literal {
    /// Its bits in a lane of `ty`, if that is its kind of number.
    pub fn bits(self, cx: &Context, ty: Type) -> Option<ApInt> {
        let lane = ty.scalar(cx);
        Some(match self {
            Self::Int(value) => ApInt::from_i64(lane.int_or_index_width()?, value),
            Self::Float(value) => {
                ApInt::from_u128(lane.scalar_width()?, float_bits(lane.float_kind()?, value))
            }
        })
    }
}
