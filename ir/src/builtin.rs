//! The dialect that is always there.

use crate::accept::Any;
use crate::props::SymbolName;
use crate::{Attr, Body, Context, Dialect, Fold, Folded, Ident, Loc, OpState, Result, Verify, op, ops};

/// The `builtin` dialect.
pub static DIALECT: Dialect =
    Dialect::new("builtin", "Modules, and casts between types.", &[ops![Module, UnrealizedConversionCast]]);

/// A container of symbols, and the top of every file.
///
/// ```mlir
/// module @name attributes {gpu.container_module} {}
/// ```
#[op("builtin.module")]
#[format("($sym_name^)? attr-dict-with-keyword $body")]
#[traits(ISOLATED, SYMBOL, SYMBOL_TABLE, NO_TERMINATOR, SINGLE_BLOCK, GRAPH)]
#[implements(Verify)]
pub struct Module {
    #[default]
    sym_name: Property<Option<SymbolName>>,
    #[default]
    sym_visibility: Property<Option<Ident>>,
    body: Region,
}

impl Module {
    /// A module with nothing in its block.
    pub fn empty(cx: &Context, loc: Loc) -> Body {
        let mut module = Body::new(cx, OpState::new(Self::DEF, loc));
        module.append_block(module.root_region(), &[]);
        module
    }
}

impl Verify for Module {
    fn verify(self, ir: &Body) -> Result<()> {
        match ir.attr_entries(*self).iter().map(|(key, _)| key.as_str(ir)).find(|key| !key.contains('.')) {
            Some(key) => Err(ir.error(self, format!("can only have attributes of a dialect, not '{key}'"))),
            None => Ok(()),
        }
    }
}

/// Stands for a conversion between types that a later pass has to resolve.
///
/// ```mlir
/// %wide = builtin.unrealized_conversion_cast %low, %high : i64, i64 to i128
/// ```
#[op("builtin.unrealized_conversion_cast")]
#[format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")]
#[traits(PURE, UNSUPPORTED)]
#[implements(Fold, Verify)]
pub struct UnrealizedConversionCast {
    inputs: Operands<Any>,
    outputs: Outputs<Any>,
}

impl Verify for UnrealizedConversionCast {
    fn verify(self, ir: &Body) -> Result<()> {
        if ir.results(*self).is_empty() { Err(ir.error(self, "expects at least one result")) } else { Ok(()) }
    }
}

impl Fold for UnrealizedConversionCast {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let inputs = self.inputs(ir);
        let wanted = ir.result_types(*self);
        let undone = || {
            let inner = ir.def::<Self>(*inputs.first()?)?;
            inner.outputs(ir).iter().eq(inputs.iter().copied()).then(|| inner.inputs(ir))
        };
        let fits = |values: &&[_]| ir.types(values) == wanted;
        Some(Some(inputs).filter(fits).or_else(|| undone().filter(fits))?.iter().copied().collect())
    }
}

/// An op of a dialect that is not registered. It is carried through in generic form.
#[op("builtin.unregistered")]
#[traits(UNREGISTERED)]
pub struct Unregistered {
    /// The op's own name.
    name: Property<Ident>,
    /// What stood between `<` and `>`.
    properties: Property<Option<Attr>>,
    inputs: Operands<Any>,
    outputs: Outputs<Any>,
    successors: Successors,
    regions: Regions,
}
