//! What an op can list under `#[implements(...)]`.
//!
//! Any trait that can be a `dyn` is an interface, which [`Body::interface`] finds. [`Verify`],
//! [`VerifySymbols`], [`Fold`], [`Canonicalize`], [`Syntax`](crate::text::Syntax) and
//! [`NameHints`](crate::text::NameHints) are looked for on every op, so they have fields in the
//! [`OpDef`](crate::OpDef) instead.

use smallvec::SmallVec;

use crate::{Attr, Body, Builder, Effects, Result, Scope, Value};

/// Checks that the declaration cannot express. They run after the ops inside have been verified.
pub trait Verify {
    /// Refuses a malformed op.
    fn verify(self, ir: &Body) -> Result<()>;
}

/// Checks of the symbols that an op refers to.
pub trait VerifySymbols {
    /// Refuses a reference to a symbol that is missing or of the wrong kind.
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()>;
}

/// Computes results without making ops.
pub trait Fold {
    /// What the results are, given the constant that each operand is known to be. An analysis may
    /// pass constants that the operands' definitions do not show.
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded>;
}

/// What one result folds to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Known {
    /// A value that is already there.
    Value(Value),
    /// A constant.
    Constant(Attr),
}

/// What each result of an op folds to. One value or one attribute converts to it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Folded(pub SmallVec<[Known; 2]>);

impl From<Value> for Known {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Known {
    fn from(constant: Attr) -> Self {
        Self::Constant(constant)
    }
}

impl<K: Into<Known>> From<K> for Folded {
    fn from(only: K) -> Self {
        Self::from_iter([only])
    }
}

impl<K: Into<Known>> FromIterator<K> for Folded {
    fn from_iter<I: IntoIterator<Item = K>>(results: I) -> Self {
        Self(results.into_iter().map(Into::into).collect())
    }
}

/// The rewrites that `canonicalize` tries on an op.
pub trait Canonicalize {
    /// Applies the first that matches, as in `b.apply(self, first) || b.apply(self, second)`.
    /// The builder stands before the op, at its location.
    fn canonicalize(self, b: &mut Builder) -> bool;
}

/// Effects that depend on the op's properties, in place of the declared ones.
pub trait ConditionalEffects {
    /// What this op may do.
    fn effects(&self, ir: &Body) -> Effects;
}

/// For an op without effects that is defined for some operands only.
pub trait Speculation {
    /// Whether this op, apart from those in its regions, is defined wherever it runs.
    fn is_speculatable(&self, ir: &Body) -> bool;
}
