//! Blocks and regions.

use std::collections::BTreeMap;

use kopt::ir::{Loc, Point};
use pyo3::prelude::*;

use super::attribute::parse_type;
use super::handle::{Handle, Refusal, Result};
use super::operation::must_be_unused;
use super::snippet::{self, Name};
use super::{Operation, Value};

/// A list of blocks in an op.
#[pyclass(frozen, eq, hash, module = "kopt.ir")]
#[derive(PartialEq, Hash)]
pub(crate) struct Region(pub(super) Handle<kopt::ir::Region>);

#[pymethods]
impl Region {
    /// Its blocks, the entry first.
    #[getter]
    fn blocks(&self) -> Result<Vec<Block>> {
        self.0.get(|ir, region| ir.blocks(region).map(|block| Block(self.0.scope.handle(block))).collect())
    }

    /// Appends an empty block whose arguments have these types.
    #[pyo3(signature = (*types))]
    fn add_block(&self, types: Vec<String>) -> Result<Block> {
        self.0.with(|ir, region| {
            let types = types.iter().map(|text| parse_type(ir, text)).collect::<Result<Vec<_>>>()?;
            Ok(Block(self.0.scope.handle(ir.append_block(region, &types))))
        })
    }
}

/// Ops that run in order, and their arguments.
#[pyclass(frozen, eq, hash, from_py_object, module = "kopt.ir")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Block(pub(super) Handle<kopt::ir::Block>);

#[pymethods]
impl Block {
    /// Its arguments.
    #[getter]
    fn arguments(&self) -> Result<Vec<Value>> {
        self.0.get(|ir, block| ir.args(block).iter().map(|&arg| Value(self.0.scope.handle(arg))).collect())
    }

    /// Its ops, without those inside them.
    #[getter]
    fn operations(&self) -> Result<Vec<Operation>> {
        self.0.get(|ir, block| ir.ops(block).map(|op| Operation(self.0.scope.handle(op))).collect())
    }

    /// The op whose region holds it.
    #[getter]
    fn parent(&self) -> Result<Option<Operation>> {
        self.0.get(|ir, block| ir.block_op(block).map(|op| Operation(self.0.scope.op(ir, op))))
    }

    /// Appends an argument of this type.
    fn add_argument(&self, r#type: &str) -> Result<Value> {
        self.0.with(|ir, block| {
            let ty = parse_type(ir, r#type)?;
            Ok(Value(self.0.scope.handle(ir.add_arg(block, ty, Loc::UNKNOWN))))
        })
    }

    /// Removes it with its ops. Nothing outside may branch to it or use its values.
    fn erase(&self) -> Result<()> {
        self.0.with(|ir, block| {
            must_be_unused(ir, ir.ops(block).collect(), Some(block))?;
            ir.erase_block(block);
            Ok(())
        })
    }

    /// Inserts the ops of `text` at its end or before an op of it. They get the location of an op, or a file and line.
    fn _insert(
        &self,
        before: Option<Operation>,
        text: &str,
        names: BTreeMap<String, Name>,
        place: snippet::Place,
    ) -> Result<Vec<Operation>> {
        let scope = &self.0.scope;
        self.0.with(|ir, block| {
            let before = before.map(|op| op.0.id_in(scope, ir)).transpose()?;
            if before.is_some_and(|op| ir.parent_block(op) != Some(block)) {
                return Err(Refusal::Stale(
                    "the op that the builder stands before has moved to another block",
                ));
            }
            let point = before.map_or(Point::End(block), Point::Before);
            let ops = snippet::insert(scope, ir, (block, point), text, &names, &place)?;
            Ok(ops.into_iter().map(|op| Operation(scope.handle(op))).collect())
        })
    }
}
