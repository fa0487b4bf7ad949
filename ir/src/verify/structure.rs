//! Checks how an op sits among blocks, regions and the definitions of its operands.

use super::scopes::Scopes;
use crate::{Attr, Block, Body, Diagnostic, Dominance, Edge, Ident, Op, OpDef, Result, Traits};

#[inline(always)]
pub(super) fn verify(ir: &Body, op: Op, def: &OpDef, scopes: &Scopes, dominance: &Dominance) -> Result<()> {
    let is_available = |&value| scopes.holds(value) || scopes.dominates(dominance, value, op);
    if let Some(position) = ir.operands(op).iter().position(|value| !is_available(value)) {
        let error = Diagnostic::error(ir.loc(op), format!("operand #{position} does not dominate this use"));
        return Err(error.with_note(ir.value_loc(ir.operands(op)[position]), "operand defined here"));
    }
    let is_plain = !def.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL | Traits::ISOLATED)
        && def.parents.is_empty()
        && ir.is_leaf(op);
    if is_plain { Ok(()) } else { verify_place_and_parts(ir, op, def) }
}

#[inline(never)]
fn verify_place_and_parts(ir: &Body, op: Op, def: &OpDef) -> Result<()> {
    if ir.next_op(op).is_some() && (def.traits.contains(Traits::TERMINATOR) || !ir.edges(op).is_empty()) {
        return Err(ir.error(op, "must be the last operation in the parent block"));
    }
    if !def.parents.is_empty()
        && ir.parent_op(op).is_some_and(|parent| !def.parents.contains(&ir.name(parent)))
    {
        return Err(ir.error(op, format_args!("expects parent op '{}'", def.parents.join("' or '"))));
    }
    ir.edges(op).iter().try_for_each(|edge| verify_edge(ir, op, edge))?;
    for (index, &region) in ir.regions(op).iter().enumerate() {
        if def.traits.contains(Traits::SINGLE_BLOCK) && ir.first_block(region) != ir.last_block(region) {
            return Err(ir.error(op, format_args!("expects region #{index} to have 0 or 1 blocks")));
        }
        ir.blocks(region).try_for_each(|block| verify_terminator(ir, op, block))?;
    }
    if def.traits.contains(Traits::SYMBOL) {
        verify_visibility(ir, op)?;
    }
    if op == ir.root()
        && def.traits.contains(Traits::SYMBOL_TABLE)
        && ir.entry().is_none_or(|block| !ir.args(block).is_empty())
    {
        return Err(ir.error(op, "must have one block, without arguments"));
    }
    if op == ir.root() && def.traits.contains(Traits::FUNCTION) {
        verify_signature(ir, op)?;
    }
    if op == ir.root() { verify_dialect_attrs(ir, op, ir.attr_entries(op)) } else { Ok(()) }
}

/// Asks the dialect that each key starts with.
fn verify_dialect_attrs(ir: &Body, op: Op, entries: &[(Ident, Attr)]) -> Result<()> {
    for &(key, value) in entries {
        let key = key.as_str(ir);
        let dialect = key.split_once('.').and_then(|(dialect, _)| ir.registry().dialect(dialect));
        if let Some(verify) = dialect.and_then(|dialect| dialect.verify_attr) {
            verify(ir, key, value).map_err(|why| ir.error(op, format_args!("attribute '{key}' {why}")))?;
        }
    }
    Ok(())
}

fn verify_edge(ir: &Body, op: Op, edge: Edge) -> Result<()> {
    let target = ir.edge_target(edge);
    let position = ir.edge_position(edge);
    if ir.parent_region(target) != ir.parent_region(ir.block_of(op)) {
        return Err(ir.error(op, "refers to a block of another region"));
    }
    if ir.is_entry(target) {
        return Err(ir.error(op, "branches to the entry block of a region, which may not have predecessors"));
    }
    if ir.has(op, Traits::UNREGISTERED) {
        return Ok(());
    }
    let passed = ir.edge_args(edge);
    let wanted = ir.args(target);
    if passed.len() != wanted.len() {
        let passed = passed.len();
        let wanted = wanted.len();
        return Err(ir.error(
            op,
            format_args!(
                "branch has {passed} operands for successor #{position}, but target block has {wanted}"
            ),
        ));
    }
    match passed.iter().zip(wanted).position(|(&passed, &wanted)| ir.ty(passed) != ir.ty(wanted)) {
        Some(arg) => {
            Err(ir.error(op, format_args!("type mismatch for bb argument #{arg} of successor #{position}")))
        }
        None => Ok(()),
    }
}

fn verify_terminator(ir: &Body, owner: Op, block: Block) -> Result<()> {
    let is_only = ir.is_entry(block) && ir.next_block(block).is_none();
    if is_only && ir.op_def(owner).traits.intersects(Traits::NO_TERMINATOR | Traits::UNREGISTERED) {
        return Ok(());
    }
    match ir.last_op(block) {
        Some(last) if ir.op_def(last).traits.intersects(Traits::TERMINATOR | Traits::UNREGISTERED) => Ok(()),
        Some(last) => Err(Diagnostic::error(
            ir.loc(last),
            format!("block with no terminator, has '{}' last", ir.name(last)),
        )),
        None => Err(Diagnostic::error(ir.loc(owner), "empty block: expect at least a terminator")),
    }
}

fn verify_visibility(ir: &Body, op: Op) -> Result<()> {
    match ir.named_attr(op, "sym_visibility").map(|attr| attr.as_str(ir)) {
        None | Some(Some("public" | "private" | "nested")) => Ok(()),
        Some(_) => Err(ir.error(op, r#"visibility expected to be one of ["public", "private", "nested"]"#)),
    }
}

pub(super) fn verify_signature(ir: &Body, op: Op) -> Result<()> {
    let ty = ir.named_attr(op, "function_type").and_then(|attr| attr.as_type(ir)?.as_function(ir));
    let ty = ty.ok_or_else(|| ir.error(op, "attribute 'function_type' must be a function type"))?;
    for (name, count) in [("arg_attrs", ty.inputs.len()), ("res_attrs", ty.results.len())] {
        let dicts = ir.named_attr(op, name).and_then(|list| list.as_array(ir));
        if dicts
            .is_some_and(|dicts| dicts.len() != count || dicts.iter().any(|dict| dict.as_dict(ir).is_none()))
        {
            return Err(ir.error(op, format_args!("attribute '{name}' must hold {count} dictionaries")));
        }
        for entries in dicts.into_iter().flatten().filter_map(|dict| dict.as_dict(ir)) {
            if let Some(key) = entries.iter().map(|(key, _)| key.as_str(ir)).find(|key| !key.contains('.')) {
                let message =
                    format!("parameters and results can only have attributes of a dialect, not '{key}'");
                return Err(ir.error(op, message));
            }
            verify_dialect_attrs(ir, op, entries)?;
        }
    }
    // Some functions have more arguments than parameters, such as workgroup buffers.
    let fits = |entry| ir.types(ir.args(entry)).starts_with(&ty.inputs);
    if !ir.entry().is_none_or(fits) {
        return Err(ir.error(op, "entry block arguments must match the function signature"));
    }
    Ok(())
}
