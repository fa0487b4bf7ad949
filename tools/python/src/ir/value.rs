//! Results of ops and arguments of blocks.

use kopt::ir::Def;
use pyo3::prelude::*;

use super::attribute::parse_type;
use super::handle::{Handle, Result};
use super::{Block, Operation};

/// The result of an op, or the argument of a block.
#[pyclass(frozen, eq, hash, from_py_object, module = "kopt.ir")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Value(pub(super) Handle<kopt::ir::Value>);

#[derive(IntoPyObject)]
enum Owner {
    Operation(Operation),
    Block(Block),
}

#[pymethods]
impl Value {
    /// The text of its type, such as `"f32"`. It can be assigned.
    #[getter(r#type)]
    fn get_type(&self) -> Result<String> {
        self.0.get(|ir, value| ir.ty(value).display(ir))
    }

    #[setter(r#type)]
    fn set_type(&self, text: &str) -> Result<()> {
        self.0.with(|ir, value| parse_type(ir, text).map(|ty| ir.set_type(value, ty)))
    }

    /// The op or the block that defines it.
    #[getter]
    fn owner(&self) -> Result<Option<Owner>> {
        self.0.get(|ir, value| match ir.origin(value) {
            Def::Result(op, _) => Some(Owner::Operation(Operation(self.0.scope.handle(op)))),
            Def::Arg(block, _) => Some(Owner::Block(Block(self.0.scope.handle(block)))),
            Def::Detached => None,
        })
    }

    /// The ops that use it, one for each use.
    #[getter]
    fn users(&self) -> Result<Vec<Operation>> {
        self.0.get(|ir, value| ir.users(value).map(|op| Operation(self.0.scope.handle(op))).collect())
    }

    /// Gives its users `other` instead, but for those in `keep`.
    #[pyo3(signature = (other, *, keep = Vec::new()))]
    fn replace_all_uses_with(&self, other: &Self, keep: Vec<Operation>) -> Result<()> {
        self.0.with(|ir, value| {
            let other = other.0.id_in(&self.0.scope, ir)?;
            let kept = keep.iter().map(|op| op.0.id_in(&self.0.scope, ir)).collect::<Result<Vec<_>>>()?;
            if other != value {
                ir.replace_uses_if(value, other, |ir, operand| !kept.contains(&ir.user(operand)));
            }
            Ok(())
        })
    }

    fn __repr__(&self) -> String {
        self.get_type().map_or_else(|_| "<stale Value>".to_owned(), |ty| format!("<Value of type {ty}>"))
    }
}
