//! How an op, type or attribute says what its text looks like.

use super::{Hints, ParsedOp, Parser, Printer};
use crate::{Body, Field, Op, OpDef, Param, Params, Result};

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
    /// Its custom form.
    pub form: Form,
    /// See [`NameHints`].
    pub name_hints: Option<fn(Op, &Body, &mut Hints)>,
}

/// The custom form of an op.
pub enum Form {
    /// It has none.
    Generic,
    /// A compiled `#[format]`.
    Format(&'static Format),
    /// See [`Syntax`].
    Custom {
        /// [`Syntax::parse`]
        parse: fn(&mut Parser, &mut ParsedOp) -> Result<()>,
        /// [`Syntax::print`]
        print: fn(Op, &Body, &mut Printer),
    },
}

/// A `#[format]`, checked and compiled. Fields are named by their positions.
#[doc(hidden)]
pub struct Format {
    /// The string as it was declared, for the reference.
    pub source: &'static str,
    pub directives: &'static [Directive],
    /// How to find the types that the text does not spell, in an order that works.
    pub inferences: &'static [(Field, Inference)],
    /// Bit `i` is set if property `i` has a place of its own, outside `attr-dict`.
    pub placed_properties: u64,
}

/// Where the type of a field comes from.
#[doc(hidden)]
pub enum Inference {
    /// The field's own rule, or the only type that its constraint allows.
    Declared,
    /// A field that is declared to have this one's type.
    SameAs(Field),
}

/// One step in reading or writing a [`Format`].
#[doc(hidden)]
pub enum Directive {
    /// Punctuation or a keyword, and the same with the space that is printed before it.
    Literal(&'static str, &'static str),
    /// The same for a single byte, which is faster; the flag is the space.
    Punctuation(u8, bool),
    Space,
    Newline,
    Operands(usize),
    Property(usize),
    /// A property whose angle brackets, if it has any, are literals of the format.
    BareProperty(usize),
    /// A unit property that the presence of its optional group stands for.
    Present(usize),
    Regions(usize),
    Successors(usize),
    Types(Typed),
    FunctionalType(Typed, Typed),
    AttrDict {
        keyword: bool,
    },
    /// `(then)?` or `(then):(otherwise)?`
    Optional {
        anchor: Anchor,
        then: &'static [Directive],
        otherwise: &'static [Directive],
    },
    /// `oilist(...)`: optional groups that are read in any order.
    AnyOrder(&'static [Directive]),
}

/// The values whose types a directive stands for.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Typed {
    Operand(usize),
    Result(usize),
    AllOperands,
    AllResults,
}

/// What has to be there for an optional group to be printed.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Anchor {
    Values(Typed),
    Property(usize),
    Regions(usize),
    Successors(usize),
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
