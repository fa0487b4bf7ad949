//! Branches between blocks.

mod patterns;

use kopt_ir::accept::{I1, Int};
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{
    ApInt, Attr, Body, Canonicalize, Dialect, Edge, Ident, Op, Result, Type, Use, Verify, op, ops, props,
};
pub use patterns::{always_take, bypass, forwarding_edge};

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
#[implements(Canonicalize)]
pub struct Assert {
    condition: Operand<I1>,
    #[name("msg")]
    message: Property<Ident>,
}

/// Goes to a block.
#[op("cf.br")]
#[format("$dest attr-dict")]
#[traits(TERMINATOR, PURE)]
#[implements(Canonicalize)]
pub struct Br {
    dest: Successor,
}

/// Goes to one of two blocks.
#[op("cf.cond_br")]
#[format("$condition (`weights` `(` $branch_weights^ `)`)? `,` $on_true `,` $on_false attr-dict")]
#[traits(TERMINATOR, PURE)]
#[implements(Verify, Canonicalize)]
pub struct CondBr {
    condition: Operand<I1>,
    on_true: Successor,
    on_false: Successor,
    #[default]
    branch_weights: Property<Option<props::I32Array>>,
}

impl Verify for CondBr {
    fn verify(self, ir: &Body) -> Result<()> {
        match self.branch_weights(ir) {
            Some([0, 0]) => Err(ir.error(self, "expects a weight that is not zero")),
            None | Some([] | [_, _]) => Ok(()),
            Some(weights) => {
                let count = weights.len();
                Err(ir.error(self, format_args!("expects a weight for each of 2 successors, not {count}")))
            }
        }
    }
}

/// Goes to the block of the case that equals `flag`, or else to the default.
#[op("cf.switch")]
#[implements(Syntax, Verify, Canonicalize)]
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
    pub fn pack_values(ir: &kopt_ir::Context, values: &[ApInt]) -> Option<Attr> {
        let ty = Type::vector(ir, values.len(), Type::int(values.first()?.width()));
        Some(Attr::dense(ir, ty, values.iter().cloned()))
    }
}

impl Syntax for Switch {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let flag = p.operand()?;
        p.expect(":")?;
        let ty = p.ty()?;
        op.add_operands("flag", &[p.resolve(flag, ty)?]);
        [",", "[", "default", ":"].into_iter().try_for_each(|token| p.expect(token))?;
        p.successor(op)?;
        let mut values = Vec::new();
        while p.eat(",") {
            let value =
                p.attr_of_type(ty)?.as_int(p.cx()).filter(|value| Some(value.width()) == ty.int_width());
            values.push(
                value.ok_or_else(|| op.error("expects case values of the flag's integer type"))?.clone(),
            );
            p.expect(":")?;
            p.successor(op)?;
        }
        p.expect("]")?;
        Self::pack_values(p.cx(), &values).map_or(Ok(()), |values| op.set_attr("case_values", values))?;
        p.attr_dict(op)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.typed_values(ir, &[self.flag(ir)]);
        p.text(", [");
        p.newline();
        p.text("  default: ");
        p.successor(ir, self.default(ir));
        for (value, edge) in self.values(ir).iter().zip(self.cases(ir)) {
            p.text(",");
            p.newline();
            p.display(format_args!("  {}: ", value.to_unsigned()));
            p.successor(ir, edge);
        }
        if self.case_values(ir).is_some() {
            p.newline();
        }
        p.text("]");
        p.attr_dict(ir, self, &["case_values"]);
    }
}

impl Verify for Switch {
    fn verify(self, ir: &Body) -> Result<()> {
        let cases = ir.edges(*self).len() - 1;
        let has = self.case_values(ir).map(|values| values.as_dense(ir).map(|dense| dense.ty));
        let wants = (cases > 0).then(|| Some(Type::vector(ir, cases, ir.ty(self.flag(ir)))));
        if has != wants {
            return Err(
                ir.error(self, format_args!("expects a value of the flag's type for each of {cases} cases"))
            );
        }
        Ok(())
    }
}

/// The edge that the branch `op` takes when its condition or flag is `selector`, if that tells.
pub fn taken_edge(ir: &Body, op: Op, selector: Attr) -> Option<Edge> {
    let selector = selector.as_int(ir)?;
    if let Some(branch) = ir.cast::<CondBr>(op) {
        return Some(if selector.is_zero() { branch.on_false(ir) } else { branch.on_true(ir) });
    }
    let case = ir.cast::<Switch>(op)?.values(ir).iter().position(|value| value == selector);
    Some(ir.edges(op).at(case.map_or(0, |case| case + 1)))
}

/// The operand by which `edge` passes a value to the argument at `position`.
pub fn passing_use(ir: &Body, edge: Edge, position: usize) -> Use {
    let op = ir.edge_op(edge);
    let earlier: usize =
        ir.edges(op).iter().take(ir.edge_position(edge)).map(|edge| ir.edge_args(edge).len()).sum();
    ir.operand_uses(op).at(ir.own_operands(op).len() + earlier + position)
}
