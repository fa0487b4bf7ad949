//! Types and attributes that dialects define: a static definition applied to a list of parameters.

use std::fmt;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::text::ParamSyntax;
use crate::{Attr, Ident, Type};

/// The definition of a dialect's type or attribute, written `!name<params>` or `#name<params>`.
///
/// The parser checks the parameters against `params`, so accessors may rely on their kinds.
pub struct ParametricDef {
    /// The name with its dialect, such as `mem.ptr`.
    pub name: &'static str,
    /// What it means, for the reference.
    pub doc: &'static str,
    /// The parameters, which the text separates by commas. With none there are no angle brackets.
    pub params: &'static [ParamDef],
    /// For a debug scope: the parameter that names its function, which diagnostics show.
    pub scope_name: Option<usize>,
    /// Whether such an attribute is printed once, at the top, under an alias that is made from its name.
    pub has_alias: bool,
    /// Its own text, in place of the list of `params`.
    pub syntax: Option<ParamSyntax>,
}

impl ParametricDef {
    /// A definition that is not a debug scope.
    pub const fn new(name: &'static str, doc: &'static str, params: &'static [ParamDef]) -> Self {
        Self { name, doc, params, scope_name: None, has_alias: false, syntax: None }
    }

    /// A definition whose parameters are read and written by `syntax`.
    pub const fn with_syntax(name: &'static str, doc: &'static str, syntax: ParamSyntax) -> Self {
        Self { name, doc, params: &[], scope_name: None, has_alias: false, syntax: Some(syntax) }
    }

    /// The name without its dialect.
    pub fn mnemonic(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(_, mnemonic)| mnemonic)
    }
}

/// One parameter of a [`ParametricDef`].
pub struct ParamDef {
    /// Written `label = value` if not empty.
    pub label: &'static str,
    /// What it holds.
    pub kind: ParamKind,
}

impl ParamDef {
    /// A parameter that is written as its value alone.
    pub const fn bare(kind: ParamKind) -> Self {
        Self { label: "", kind }
    }

    /// A parameter that is written `label = value`.
    pub const fn labelled(label: &'static str, kind: ParamKind) -> Self {
        Self { label, kind }
    }
}

/// What a parameter holds, and so how it is written.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum ParamKind {
    /// A [`Param::Int`].
    Int,
    /// A [`Param::Int`] that numbers one of these keywords.
    Keyword(&'static [&'static str]),
    /// A [`Param::Text`], in quotes.
    Text,
    /// A [`Param::Type`].
    Type,
    /// A [`Param::Attr`].
    Attr,
}

/// The value of a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Param {
    /// A number or the index of a keyword.
    Int(i64),
    /// A string.
    Text(Ident),
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
}

/// The parameters of one type or attribute.
pub type Params = SmallVec<[Param; 2]>;

macro_rules! param_accessors {
    ($($name:ident $variant:ident $ty:ty,)*) => {
        impl Param {
            $(
                #[doc = concat!("The value of a parameter that its definition declares as [`Param::", stringify!($variant), "`].")]
                #[track_caller]
                pub fn $name(self) -> $ty {
                    let Self::$variant(value) = self else { panic!("{self:?} does not fit its definition") };
                    value
                }
            )*
        }
    };
}

param_accessors! { int Int i64, text Text Ident, ty Type Type, attr Attr Attr, }

/// A [`ParametricDef`] with its parameters.
#[derive(Clone)]
pub struct Parametric {
    /// The definition.
    pub def: &'static ParametricDef,
    /// One value for each of its parameters.
    pub params: Params,
}

impl Parametric {
    pub(crate) fn new(def: &'static ParametricDef, params: &[Param]) -> Self {
        Self { def, params: params.into() }
    }

    pub(crate) fn params_of(&self, def: &ParametricDef) -> Option<&[Param]> {
        std::ptr::eq(self.def, def).then_some(&self.params)
    }
}

impl PartialEq for Parametric {
    fn eq(&self, other: &Self) -> bool {
        other.params_of(self.def) == Some(&self.params)
    }
}

impl Eq for Parametric {}

impl Hash for Parametric {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.def, state);
        self.params.hash(state);
    }
}

impl fmt::Debug for Parametric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.def.name, self.params)
    }
}
