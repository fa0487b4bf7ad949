//! Ops.

use kopt::ir::text::{MAX_DEPTH, PrintOptions};
use kopt::ir::{Body, Mapping, Op, Point};
use pyo3::prelude::*;
use rustc_hash::FxHashSet;

use super::attribute::{Described, describe, parse_attr};
use super::handle::{Handle, Refusal, Result, Scope};
use super::{Block, Region, Value};

/// An op in a module. `str` gives its text.
///
/// Two handles of one op are equal. Once the op is erased, or a pipeline has run, using one raises
/// `kopt.StaleHandleError`.
#[pyclass(frozen, eq, hash, from_py_object, module = "kopt.ir")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Operation(pub(super) Handle<Op>);

impl Operation {
    fn values(&self, values: impl IntoIterator<Item = kopt::ir::Value>) -> Vec<Value> {
        values.into_iter().map(|value| Value(self.0.scope.handle(value))).collect()
    }

    /// Does `work` with the op and a point next to `anchor`, where it fits.
    fn beside<T>(
        &self,
        anchor: &Self,
        after: bool,
        work: impl FnOnce(&mut Body, Op, Point) -> Result<T>,
    ) -> Result<T> {
        self.0.with(|ir, op| {
            let anchor = anchor.0.id_in(&self.0.scope, ir)?;
            let block = ir.parent_block(op).and(ir.parent_block(anchor)).ok_or_else(is_the_module)?;
            if ir.ancestors(anchor).any(|outer| outer == op && outer != anchor) {
                return Err(Refusal::Unsound(format!("'{}' cannot go inside itself", ir.name(op))));
            }
            must_fit(&self.0.scope, ir, block, ir, op)?;
            let point = if after { ir.after(anchor) } else { Point::Before(anchor) };
            work(ir, op, point)
        })
    }
}

#[pymethods]
impl Operation {
    /// Its name with the dialect, such as `"arith.addi"`.
    #[getter]
    fn name(&self) -> Result<String> {
        self.0.get(|ir, op| ir.name(op).to_owned())
    }

    /// Its operands, followed by those that it passes to its successors.
    #[getter]
    fn operands(&self) -> Result<Vec<Value>> {
        self.0.get(|ir, op| self.values(ir.operands(op).iter().copied()))
    }

    /// Its results.
    #[getter]
    fn results(&self) -> Result<Vec<Value>> {
        self.0.get(|ir, op| self.values(ir.results(op)))
    }

    /// Its only result.
    #[getter]
    fn result(&self) -> Result<Value> {
        self.0.with(|ir, op| match ir.results(op).len() {
            1 => Ok(Value(self.0.scope.handle(ir.result(op)))),
            count => Err(Refusal::Unsound(format!("'{}' has {count} results", ir.name(op)))),
        })
    }

    /// Its regions.
    #[getter]
    fn regions(&self) -> Result<Vec<Region>> {
        self.0.get(|ir, op| {
            let (scope, regions) = match ir.body(op) {
                Some(body) => (self.0.scope.inside(op), body.regions(body.root())),
                None => (self.0.scope.clone(), ir.regions(op)),
            };
            regions.iter().map(|&region| Region(scope.handle(region))).collect()
        })
    }

    /// The blocks that it may branch to.
    #[getter]
    fn successors(&self) -> Result<Vec<Block>> {
        self.0.get(|ir, op| ir.targets(op).iter().map(|&block| Block(self.0.scope.handle(block))).collect())
    }

    /// The block that holds it; `None` for the module.
    #[getter]
    fn block(&self) -> Result<Option<Block>> {
        self.0.get(|ir, op| ir.parent_block(op).map(|block| Block(self.0.scope.handle(block))))
    }

    /// The op around it; `None` for the module.
    #[getter]
    fn parent(&self) -> Result<Option<Self>> {
        self.0.get(|ir, op| ir.parent_op(op).map(|parent| Self(self.0.scope.op(ir, parent))))
    }

    /// The op after it in its block, or `None`.
    #[getter]
    fn next(&self) -> Result<Option<Self>> {
        self.0.get(|ir, op| ir.next_op(op).map(|next| Self(self.0.scope.handle(next))))
    }

    /// Its properties and other attributes, as a mapping that can be changed.
    #[getter]
    fn attributes<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("kopt.ir")?.call_method1("Attributes", (this,))
    }

    /// Its source stack, innermost frame first.
    #[getter]
    fn location<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("kopt.errors")?.getattr("Frame")?;
        let frames = self.0.get(|ir, op| ir.loc(op).frames(ir))?;
        frames
            .into_iter()
            .map(|frame| class.call1((frame.function, frame.file, frame.line, frame.column)))
            .collect()
    }

    /// Itself and all ops inside it in the order of the text, or those that are called `name`.
    #[pyo3(signature = (name = None))]
    pub(super) fn walk(&self, name: Option<&str>) -> Result<Vec<Self>> {
        fn collect(
            scope: &Scope,
            ir: &Body,
            ops: impl Iterator<Item = Op>,
            name: Option<&str>,
            found: &mut Vec<Operation>,
        ) {
            for op in ops {
                if name.is_none_or(|name| name == ir.name(op)) {
                    found.push(Operation(scope.handle(op)));
                }
                if let Some(body) = ir.body(op) {
                    let inner: Vec<_> = body.walk_op(body.root()).filter(|&op| op != body.root()).collect();
                    collect(&scope.inside(op), body, inner.into_iter(), name, found);
                }
            }
        }
        self.0.get(|ir, op| {
            let mut found = Vec::new();
            collect(&self.0.scope, ir, ir.walk_op(op), name, &mut found);
            found
        })
    }

    /// Makes `value` its operand number `index`.
    fn set_operand(&self, index: usize, value: &Value) -> Result<()> {
        self.0.with(|ir, op| {
            let value = value.0.id_in(&self.0.scope, ir)?;
            if index >= ir.operands(op).len() {
                return Err(Refusal::Unsound(format!("'{}' has no operand {index}", ir.name(op))));
            }
            ir.set_operand(op, index, value);
            Ok(())
        })
    }

    /// Removes it. Its results must be unused.
    fn erase(&self) -> Result<()> {
        self.0.with(|ir, op| {
            ir.parent_block(op).ok_or_else(is_the_module)?;
            must_be_unused(ir, vec![op], None)?;
            ir.erase(op);
            Ok(())
        })
    }

    /// Gives the users of its results `values` instead, and erases it.
    #[pyo3(signature = (*values))]
    fn replace_with(&self, values: Vec<Value>) -> Result<()> {
        self.0.with(|ir, op| {
            let values =
                values.iter().map(|value| value.0.id_in(&self.0.scope, ir)).collect::<Result<Vec<_>>>()?;
            let name = ir.name(op);
            let count = ir.results(op).len();
            if values.len() != count {
                return Err(Refusal::Unsound(format!("'{name}' has {count} results, not {}", values.len())));
            }
            if values.iter().any(|&value| ir.defining_op(value) == Some(op) || ir.is_defined_in(value, op)) {
                return Err(Refusal::Unsound(format!("'{name}' cannot be replaced by a value of its own")));
            }
            ir.results(op).iter().zip(values).for_each(|(old, new)| ir.replace_uses(old, new));
            Ok(())
        })?;
        self.erase()
    }

    /// Moves it to just before `other`, within its function or module.
    fn move_before(&self, other: &Self) -> Result<()> {
        self.beside(other, false, move_to)
    }

    /// Moves it to just after `other`, within its function or module.
    fn move_after(&self, other: &Self) -> Result<()> {
        self.beside(other, true, move_to)
    }

    /// Puts a copy of it and all inside it just before `other`, and gives that.
    fn clone_before(&self, other: &Self) -> Result<Self> {
        let copy = self.beside(other, false, |ir, op, point| {
            Ok(ir.clone_op(None, op, point, &mut Mapping::default()))
        })?;
        Ok(Self(self.0.scope.handle(copy)))
    }

    fn _attribute_names(&self) -> Result<Vec<String>> {
        self.0.get(|ir, op| {
            let properties = ir.op_def(op).properties.iter().zip(ir.properties(op));
            let present = properties.filter(|(property, word)| property.kind.to_attr(ir, **word).is_some());
            let others = ir.attr_entries(op).iter().map(|(key, _)| key.as_str(ir));
            present.map(|(property, _)| property.name).chain(others).map(str::to_owned).collect()
        })
    }

    fn _attribute(&self, name: &str) -> Result<Option<Described>> {
        self.0.get(|ir, op| {
            let def = ir.op_def(op);
            let attr = match def.property_index(name) {
                Some(index) => def.properties[index].kind.to_attr(ir, ir.properties(op)[index]),
                None => ir.attr(op, name),
            };
            attr.map(|attr| describe(ir, attr))
        })
    }

    /// Sets the attribute `name` to what is written as `text`, or removes it.
    fn _set_attribute(&self, name: &str, text: Option<&str>) -> Result<()> {
        self.0.with(|ir, op| {
            let attr = text.map(|text| parse_attr(ir, text)).transpose()?;
            let def = ir.op_def(op);
            let Some(index) = def.property_index(name) else {
                ir.set_attr(op, name, attr);
                return Ok(());
            };
            let property = &def.properties[index];
            let word = attr.map_or(property.optional.then_some(property.default), |attr| {
                property.kind.to_word(ir, attr)
            });
            let unfit =
                || format!("the property '{name}' of '{}' cannot be {}", def.name, text.unwrap_or("removed"));
            ir.set_property(op, index, word.ok_or_else(|| Refusal::Unsound(unfit()))?);
            Ok(())
        })
    }

    fn __str__(&self) -> Result<String> {
        self.0.get(|ir, op| match ir.body(op) {
            Some(body) if ir.operands(op).is_empty() => {
                body.print_op(body.root(), &print_options(body, false, false))
            }
            _ => ir.print_op(op, &print_options(ir, false, false)),
        })
    }

    fn __repr__(&self) -> String {
        self.name().map_or_else(|_| "<stale Operation>".to_owned(), |name| format!("<Operation {name}>"))
    }
}

fn is_the_module() -> Refusal {
    Refusal::Unsound("the module itself is in no block".to_owned())
}

fn move_to(ir: &mut Body, op: Op, point: Point) -> Result<()> {
    ir.insert(op, point);
    Ok(())
}

/// Custom syntax relies on what the verifier checks.
pub(super) fn print_options(ir: &Body, generic: bool, debug_info: bool) -> PrintOptions {
    PrintOptions::default().generic(generic || ir.verify().is_err()).debug_info(debug_info)
}

/// Refuses to erase `ops`, and the `block` that holds them, if anything else refers to a part of them.
pub(super) fn must_be_unused(ir: &Body, ops: Vec<Op>, block: Option<kopt::ir::Block>) -> Result<()> {
    let ops: Vec<_> = ops.into_iter().flat_map(|op| ir.walk_op(op)).collect();
    let regions = ops.iter().flat_map(|&op| ir.regions(op));
    let blocks: Vec<_> = regions.flat_map(|&region| ir.blocks(region)).chain(block).collect();
    let results = ops.iter().flat_map(|&op| ir.results(op));
    let values = results.chain(blocks.iter().flat_map(|&block| ir.args(block).iter().copied()));
    let branches = blocks.iter().flat_map(|&block| ir.incoming(block)).map(|edge| ir.edge_op(edge));
    let inside: FxHashSet<_> = ops.iter().collect();
    match values.flat_map(|value| ir.users(value)).chain(branches).find(|user| !inside.contains(user)) {
        Some(user) => {
            Err(Refusal::Unsound(format!("this cannot be erased, since '{}' still uses it", ir.name(user))))
        }
        None => Ok(()),
    }
}

/// Refuses to put `op` of the body `from` into `block` if regions would nest too deeply for the printer.
pub(super) fn must_fit(scope: &Scope, ir: &Body, block: kopt::ir::Block, from: &Body, op: Op) -> Result<()> {
    fn height(ir: &Body, op: Op) -> usize {
        if let Some(body) = ir.body(op) {
            return height(body, body.root());
        }
        let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
        1 + blocks.flat_map(|block| ir.ops(block)).map(|inner| height(ir, inner)).max().unwrap_or(0)
    }
    let depth = scope.depth() + ir.block_op(block).map_or(0, |parent| ir.ancestors(parent).count());
    if depth + height(from, op) > MAX_DEPTH {
        return Err(Refusal::Unsound(format!("regions may nest at most {MAX_DEPTH} deep")));
    }
    Ok(())
}
