//! Building ops from their text, so that every op can be built, with the parser's checks.
//!
//! The text is parsed as the body of a function. Its arguments and further blocks stand for the values and blocks
//! that the text names, and its ops are copied to where they are wanted:
//!
//! ```text
//! func.func @snippet(%x: f32) { %y = arith.negf %x : f32  cf.br ^exit  ^exit: }
//! ```

use std::collections::BTreeMap;

use kopt::ir::text::ParseOptions;
use kopt::ir::{Body, Loc, Mapping, Op, Point};
use pyo3::prelude::*;

use super::handle::{Refusal, Result, Scope};
use super::operation::must_fit;
use super::{Block, Operation, Value};

/// What a name in the text stands for.
#[derive(FromPyObject)]
pub(super) enum Name {
    Value(Value),
    Block(Block),
}

/// Where the new ops come from.
#[derive(FromPyObject)]
pub(super) enum Place {
    Like(Operation),
    Line(String, u32),
}

pub(super) fn insert(
    scope: &Scope,
    ir: &mut Body,
    (block, point): (kopt::ir::Block, Point),
    text: &str,
    names: &BTreeMap<String, Name>,
    place: &Place,
) -> Result<Vec<Op>> {
    let mut values = Vec::new();
    let mut blocks = Vec::new();
    let mut params = Vec::new();
    let mut labels = String::new();
    for (name, meaning) in names {
        match meaning {
            Name::Value(value) => {
                let value = value.0.id_in(scope, ir)?;
                params.push(format!("%{name}: {}", ir.ty(value).display(ir)));
                values.push(value);
            }
            Name::Block(block) => {
                labels += &format!("^{name}:\n");
                blocks.push(block.0.id_in(scope, ir)?);
            }
        }
    }
    let loc = match place {
        Place::Like(op) => ir.loc(op.0.id_in(scope, ir)?),
        Place::Line(file, line) => Loc::file(ir, file, *line, 0),
    };
    let mut function = parse(ir, format!("func.func @snippet({}) {{ {text}\n{labels}}}", params.join(", ")))?;
    relocate(&mut function, loc);
    let parsed: Vec<_> = function.blocks(function.root_region()).collect();
    let Some((&entry, others)) = parsed.split_first().filter(|(_, others)| others.len() == blocks.len())
    else {
        return Err(Refusal::Unsound("the text must be ops of one block".to_owned()));
    };
    let ops: Vec<_> = function.ops(entry).collect();
    ops.iter().try_for_each(|&op| must_fit(scope, ir, block, &function, op))?;
    let mut mapping = Mapping::default();
    mapping.values.extend(function.args(entry).iter().copied().zip(values));
    mapping.blocks.extend(others.iter().copied().zip(blocks));
    must_be_in_order(&function, &ops)?;
    Ok(ops.into_iter().map(|op| ir.clone_op(Some(&function), op, point, &mut mapping)).collect())
}

fn parse(ir: &Body, text: String) -> Result<Body> {
    let options = ParseOptions::default().no_implicit_module(true);
    let parsed = ir
        .load("<builder>", text.into_bytes())
        .and_then(|source| ir.parse_range(source, 0..source.text().len(), &options));
    parsed.map_err(|error| Refusal::of(ir, &error))
}

/// The ops are copied one by one, so none may use the result of a later one.
fn must_be_in_order(function: &Body, ops: &[Op]) -> Result<()> {
    for &op in ops {
        let mut users = function.results(op).iter().flat_map(|result| function.users(result));
        let outermost =
            |user| function.ancestors(user).find(|outer| function.parent_op(*outer) == Some(function.root()));
        if users.any(|user| outermost(user).is_none_or(|user| user == op || function.is_before(user, op))) {
            return Err(Refusal::Unsound(format!(
                "the result of '{}' is used before it is defined",
                function.name(op)
            )));
        }
    }
    Ok(())
}

fn relocate(ir: &mut Body, loc: Loc) {
    for op in ir.all_ops() {
        ir.set_loc(op, loc);
        if ir.body(op).is_some() {
            ir.edit_body(op, |inner, _| relocate(inner, loc));
        }
    }
}
