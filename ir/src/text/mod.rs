//! MLIR 22 text, in generic and custom form.
//!
//! The printer writes what `mlir-opt` writes, and the parser reads back whatever the printer
//! writes. Neither allocates for an ordinary op. The parser recurses, so it has the limits below.
//!
//! An op gets its custom form from its `#[format]`, or by implementing [`Syntax`].

mod float;
mod lexer;
mod outline;
mod parse;
mod print;
mod syntax;
mod tokens;

use std::ops::Range;

pub(crate) use float::from_f64 as float_bits;
pub use outline::{Definition, OpSpan, Outline, RegionSpan};
pub use parse::{AffineOperands, Argument, ParseOptions, ParsedOp, Parser, ValueName, ValueNames};
pub use print::{Hints, PrintOptions, Printer, Show};
pub use syntax::*;
pub use tokens::{Token, TokenKind, Tokens};

use crate::Source;

/// How deeply regions, types, attributes and locations may nest, all counted together.
pub const MAX_DEPTH: usize = 512;

/// The most digits in a decimal integer. Converting takes quadratic time; hexadecimal has no limit.
pub const MAX_DECIMAL_DIGITS: usize = 10_000;

/// The most bytes that the constant elements and wide integers of one text may take in memory.
pub const MAX_CONSTANT_BYTES: usize = 1 << 30;

/// The most text that the aliases used in the definition of another may stand for, in bytes.
pub const MAX_ALIAS_EXPANSION: usize = 1 << 28;

/// The line that separates the pieces of a split input file, and of its output.
pub const SPLIT_MARKER: &str = "// -----";

/// The pieces of `source` between its [`SPLIT_MARKER`]s, for [`Context::parse_range`](crate::Context::parse_range).
pub fn split_input(source: &Source) -> Vec<Range<usize>> {
    let text = source.text();
    // A longer row of dashes is only a comment.
    let is_marker = |&at: &usize| text.get(at + SPLIT_MARKER.len()) != Some(&b'-');
    let cuts: Vec<_> = memchr::memmem::find_iter(text, SPLIT_MARKER).filter(is_marker).collect();
    let starts = std::iter::once(0).chain(cuts.iter().copied());
    starts.zip(cuts.iter().copied().chain([text.len()])).map(|(start, end)| start..end).collect()
}
