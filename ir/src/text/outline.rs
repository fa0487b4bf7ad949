//! What can be told of a text that may have mistakes: all its errors, and where its parts stand.

use std::ops::Range;

use crate::{Diagnostic, OpDef, Types};

/// The errors and the structure of a text, from [`Context::outline`](crate::Context::outline).
///
/// Positions are bytes from the start of the range that was read. Ops and regions name each other by their
/// indices here.
#[derive(Default)]
#[non_exhaustive]
pub struct Outline {
    /// Those of the parser and of the verifier, in the order of the text.
    pub errors: Vec<Diagnostic>,
    /// In the order of their starts, also those that could not be read.
    pub ops: Vec<OpSpan>,
    /// In the order of their starts.
    pub regions: Vec<RegionSpan>,
    /// The names of values, blocks and aliases.
    pub definitions: Vec<Definition>,
}

/// Where an op stands.
#[non_exhaustive]
pub struct OpSpan {
    /// From its results to its location.
    pub span: Range<usize>,
    /// Where its name starts.
    pub name_start: usize,
    /// What op it is, if it is registered.
    pub def: Option<&'static OpDef>,
    /// The region that holds it; none at the top of the text.
    pub region: Option<usize>,
    /// Whether it defines a symbol.
    pub is_symbol: bool,
}

/// Where a region stands.
#[non_exhaustive]
pub struct RegionSpan {
    /// With its braces.
    pub span: Range<usize>,
    /// The op that owns it.
    pub op: usize,
}

/// Where a name is defined.
#[non_exhaustive]
pub struct Definition {
    /// Where its sigil stands.
    pub start: usize,
    /// The region in which it can be used; none for the top of the text. An argument stands before its region.
    pub region: Option<usize>,
    /// The op whose results it names.
    pub op: Option<usize>,
    /// The types of the values that it names, if they are known.
    pub types: Types,
}
