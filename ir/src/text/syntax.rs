//! How an op, type or attribute says what its text looks like.

use super::{Hints, ParsedOp, Parser, Printer};
use crate::{Body, Op, OpDef, Param, Params, Result};

/// A custom form that no `#[format]` can express. List it under `#[implements(...)]`.
pub trait Syntax {
    /// Reads what follows the op's name, up to its location.
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()>;

    /// Writes the same, starting with a space if it needs one. The op has been verified.
    fn print(self, ir: &Body, p: &mut Printer);
}

/// Names in place of numbers for an op's values. List it under `#[implements(...)]`.
pub trait NameHints {
    /// Names results of this op, or arguments of the blocks in its regions. A result without a name
    /// joins the one before it, as in `%sizes:2`.
    fn name_hints(&self, ir: &Body, hints: &mut Hints);
}

/// For `#[family(...)]`: ops of this dialect drop their prefix directly inside the op's regions.
#[derive(Clone, Copy)]
pub struct DefaultDialect(pub &'static str);

/// For `#[family(...)]`: this terminator may be left out of the op's regions when it has no operands.
#[derive(Clone, Copy)]
pub struct ImplicitTerminator(pub &'static OpDef);

/// The text that follows the name of a dialect's type or attribute, where a list of parameters will not do.
///
/// It is in angle brackets, as in `#gpu.thread<x>`, or starts with a space, as in `#gpu<dim x>`.
pub struct ParamSyntax {
    /// Reads the parameters.
    pub parse: fn(&mut Parser) -> Result<Params>,
    /// Writes them.
    pub print: fn(&mut Printer, &[Param]),
}

/// How an op is written. The `op` macro fills it in.
pub struct OpSyntax {
    /// Its custom form, if it has one.
    pub form: Option<Form>,
    /// See [`NameHints`].
    pub name_hints: Option<fn(Op, &Body, &mut Hints)>,
}

/// The custom form of an op, from its `#[format]` or its [`Syntax`].
#[derive(Clone, Copy)]
pub struct Form {
    /// See [`Syntax::parse`].
    pub parse: fn(&mut Parser, &mut ParsedOp) -> Result<()>,
    /// See [`Syntax::print`].
    pub print: fn(Op, &Body, &mut Printer),
}

/// The property in which the generic form gives the size of each group of operands.
pub(super) const SEGMENTS: &str = "operandSegmentSizes";

/// The property in which it gives the number of arguments for each of a list of successors.
pub(super) const CASE_SEGMENTS: &str = "case_operand_segments";

/// The attribute of a module that only holds the file's one op, and is not printed.
pub(super) const IMPLICIT_MODULE: &str = "builtin.implicit";

/// The `external_resources` of a file: for each group, its keys and values. All are kept as they were written.
pub(crate) type ExternalResources = indexmap::IndexMap<String, Vec<(String, String)>>;

/// Whether the generic form of `def` has [`SEGMENTS`]. Each successor field counts as a group.
pub(super) fn has_segments(def: &OpDef) -> bool {
    def.operands.iter().filter(|group| group.arity != crate::Arity::One).count() + def.successors.len() > 1
}

/// The dialect that needs no prefix directly inside an op of kind `def`.
pub(super) fn default_dialect(def: &OpDef) -> &'static str {
    let declared = def.fact::<DefaultDialect>().map(|dialect| dialect.0);
    declared.unwrap_or(if std::ptr::eq(def, crate::builtin::Module::DEF) { "builtin" } else { "" })
}
