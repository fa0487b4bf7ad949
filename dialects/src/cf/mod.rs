//! Branches between blocks.

use kopt_ir::accept::{I1, Int};
use kopt_ir::{ApInt, Attr, Body, Dialect, Ident, op, ops, props};

/// The `cf` dialect.
pub static DIALECT: Dialect = Dialect::new(
    "cf",
    "Unstructured control flow, as in upstream MLIR.",
    &[ops![Assert, Br, CondBr, Switch]],
);

/// Raises an exception unless `condition` holds.
#[op("cf.assert")]
#[format("$condition `,` $msg attr-dict")]
#[effects(other)]
pub struct Assert {
    condition: Operand<I1>,
    #[name("msg")]
    message: Property<Ident>,
}

/// Goes to a block.
#[op("cf.br")]
#[format("$dest attr-dict")]
#[traits(TERMINATOR, PURE)]
pub struct Br {
    dest: Successor,
}

/// Goes to one of two blocks.
#[op("cf.cond_br")]
#[format("$condition (`weights` `(` $branch_weights^ `)`)? `,` $on_true `,` $on_false attr-dict")]
#[traits(TERMINATOR, PURE)]
pub struct CondBr {
    condition: Operand<I1>,
    on_true: Successor,
    on_false: Successor,
    #[default]
    branch_weights: Property<Option<props::I32Array>>,
}

/// Goes to the block of the case that equals `flag`, or else to the default.
#[op("cf.switch")]
#[traits(TERMINATOR, PURE)]
pub struct Switch {
    flag: Operand<Int>,
    /// A dense vector with the value of each case.
    case_values: Property<Option<Attr>>,
    default: Successor,
    cases: Successors,
}

impl Switch {
    /// The value of each case.
    pub fn values(self, ir: &Body) -> Vec<ApInt> {
        let Some(dense) = self.case_values(ir).and_then(|values| values.as_dense(ir)) else {
            return Vec::new();
        };
        (0..ir.edges(*self).len() - 1).filter_map(|case| dense.element(ir, case)).collect()
    }

    /// The property for cases with these values.
    pub fn pack_values(ir: &Body, values: &[ApInt]) -> Option<Attr> {
        let ty = kopt_ir::Type::vector(ir, values.len(), kopt_ir::Type::int(values.first()?.width()));
        Some(Attr::dense(ir, ty, values.iter().cloned()))
    }
}
