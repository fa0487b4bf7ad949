//! What an op declaration says. The [`op`](macro@crate::op) macro fills these tables in; the
//! parser, printer, verifier and passes read them.

mod attach;
mod constraint;
mod hooks;
mod keywords;
mod property;

use std::any::{Any, TypeId};
use std::ops::Range;

pub(crate) use attach::Interfaces;
pub use attach::{Attachments, Member};
pub use constraint::*;
pub use hooks::*;
pub use keywords::{EnumAttr, EnumDef};
pub use property::*;

use crate::text::OpSyntax;
use crate::{Attr, Body, Builder, Op, Result, Scope};

bitflags::bitflags! {
    /// Facts that hold for every op of a kind.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Traits: u32 {
        /// It has no effect on memory, but may be undefined for some operands or hold ops with effects.
        const NO_EFFECT = 1;
        /// It has no effect and is defined for all operands, so it may run anywhere.
        const PURE = 1 << 1 | 1;
        /// It ends a block.
        const TERMINATOR = 1 << 2;
        /// It is a terminator that hands its operands to the op around it.
        const RETURN = 1 << 3 | 1 << 2;
        /// Its two operands may be swapped.
        const COMMUTATIVE = 1 << 4;
        /// Its result is the attribute in its first property.
        const CONSTANT = 1 << 5;
        /// On vectors it works lane by lane; its operands and results have one shape or are scalars.
        const ELEMENTWISE = 1 << 6;
        /// It matters which work-items run it together.
        const CONVERGENT = 1 << 7;
        /// Its regions use no value from outside, and have a [`Body`] of their own.
        const ISOLATED = 1 << 8;
        /// It defines the name in its property `sym_name`.
        const SYMBOL = 1 << 9;
        /// The symbols in its block have different names, and are what references inside it mean.
        const SYMBOL_TABLE = 1 << 10;
        /// It is a function: it has the properties `function_type`, `arg_attrs` and `res_attrs`.
        const FUNCTION = 1 << 11;
        /// It calls a function.
        const CALL = 1 << 12;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 13;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 14;
        /// In its regions a value may be used before it is defined.
        const GRAPH = 1 << 15;
        /// Its lists of operands and results are only passed on, so any type may replace theirs.
        const FORWARDS = 1 << 16;
        /// Stack fields made inside it end with it.
        const STACK_SCOPE = 1 << 17;
        /// Its dialect is unknown, so it may do anything.
        const UNREGISTERED = 1 << 18;
        /// It belongs to the host's code around the kernels, which is dropped.
        const HOST = 1 << 19;
        /// It passes through to the target that it names, and has no meaning elsewhere.
        const TARGET_SPECIFIC = 1 << 20;
        /// No device runs it. It is read, printed and optimized, but a kernel that still holds it is refused.
        const UNSUPPORTED = 1 << 21;
    }
}

bitflags::bitflags! {
    /// What running an op may do besides computing its results. An op that declares nothing has all.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Effects: u8 {
        /// It reads memory.
        const READ = 1;
        /// It writes memory.
        const WRITE = 2;
        /// It makes new memory.
        const ALLOCATE = 4;
        /// It ends the life of memory.
        const FREE = 8;
        /// It does something else that can be observed: it prints, throws or orders other accesses.
        const OTHER = 16;
    }
}

/// The declaration of one kind of op.
pub struct OpDef {
    /// The name with its dialect.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// What holds for every such op.
    pub traits: Traits,
    /// What it may do, on its operands or elsewhere.
    pub effects: Effects,
    /// The groups of operands.
    pub operands: &'static [ValueDef],
    /// Whether several groups of operands vary in size, so that each op stores the sizes.
    pub has_segments: bool,
    /// The groups of results; at most one varies in size.
    pub results: &'static [ValueDef],
    /// The attributes that have a field of their own.
    pub properties: &'static [PropertyDef],
    /// The regions; only the last may be many.
    pub regions: &'static [PartDef],
    /// The successors; only the last may be many.
    pub successors: &'static [PartDef],
    /// The names of the ops that it may stand directly in; empty for any.
    pub parents: &'static [&'static str],
    /// How it is written.
    pub syntax: OpSyntax,
    /// Holds its operands and results, which are right in number, against their constraints and type rules.
    pub verify_types: VerifyFn,
    /// See [`Verify`].
    pub verify: Option<VerifyFn>,
    /// See [`VerifySymbols`].
    pub verify_symbols: Option<VerifySymbolsFn>,
    /// See [`Fold`].
    pub fold: Option<FoldFn>,
    /// See [`Canonicalize`].
    pub canonicalize: Option<fn(Op, &mut Builder) -> bool>,
    /// Its interfaces and its places in families, found by their types.
    pub facts: &'static [Fact],
}

/// A value of any type. Its type's id is kept beside it, so that a search calls nothing.
pub struct Fact(TypeId, &'static (dyn Any + Sync));

impl Fact {
    /// The fact `value`.
    pub const fn new<F: Any + Sync>(value: &'static F) -> Self {
        Self(TypeId::of::<F>(), value)
    }
}

/// The form in which an [`OpDef`] holds a check of one op.
pub type VerifyFn = fn(Op, &Body) -> Result<()>;

/// The form in which an [`OpDef`] holds [`VerifySymbols::verify_symbols`].
pub type VerifySymbolsFn = fn(Op, &Body, &Scope) -> Result<()>;

/// The form in which an [`OpDef`] holds [`Fold::fold`].
pub type FoldFn = fn(Op, &Body, &[Option<Attr>]) -> Option<Folded>;

impl OpDef {
    /// The name of the dialect.
    pub fn dialect(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(dialect, _)| dialect)
    }

    /// The position of the property `name`.
    pub fn property_index(&self, name: &str) -> Option<usize> {
        self.properties.iter().position(|property| property.name == name)
    }

    /// The fact of type `F`.
    #[inline]
    pub fn fact<F: Any>(&self) -> Option<&'static F> {
        let &Fact(_, value) = self.facts.iter().find(|fact| fact.0 == TypeId::of::<F>())?;
        (value as &dyn Any).downcast_ref()
    }
}

/// How many values, regions or successors one field stands for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Many,
}

/// A group of operands or results.
pub struct ValueDef {
    /// The field's name.
    pub name: &'static str,
    /// The field's doc comment.
    pub doc: &'static str,
    /// How many values it has.
    pub arity: Arity,
    /// What each value's type must be.
    pub constraint: &'static TypeConstraint,
    /// What the op does to the memory that these values refer to.
    pub effects: Effects,
}

/// A region or successor field.
pub struct PartDef {
    /// The field's name.
    pub name: &'static str,
    /// One or many.
    pub arity: Arity,
}

/// The typed view of one kind of op. It dereferences to its [`Op`].
pub trait OpKind: Copy + Into<Op> + 'static {
    /// The declaration.
    fn def() -> &'static OpDef;
    /// Views `op`, which must be of this kind; [`Body::cast`] checks that.
    fn wrap(op: Op) -> Self;
}

/// The fact by which an op implements the interface `I`.
#[doc(hidden)]
pub struct Caster<I: ?Sized>(pub fn(Op) -> Box<I>);

/// The positions of `group` among `total` values, where at most one group varies in size.
#[inline]
pub(crate) fn group_range(groups: &[ValueDef], group: usize, total: usize) -> Range<usize> {
    if total == groups.len() {
        return group..group + 1;
    }
    let varying = (total + 1).saturating_sub(groups.len());
    match groups[..=group].iter().position(|def| def.arity != Arity::One) {
        None => group..group + 1,
        Some(position) if position == group => group..group + varying,
        Some(_) => group + varying - 1..group + varying,
    }
}
