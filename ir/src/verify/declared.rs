//! Checks an op against the fields of its declaration.

use crate::{Arity, Body, Op, OpDef, Result, Word};

#[inline(always)]
pub(super) fn verify(ir: &Body, op: Op, def: &OpDef) -> Result<()> {
    verify_properties(ir, op, def)?;
    // By far the commonest counts are one value for each group, and any number for a last one that varies.
    let operands = ir.operands(op).len();
    let ends_in_list = || def.operands.last().is_some_and(|last| last.arity == Arity::Many);
    let has_plain_counts = ir.is_leaf(op)
        && def.successors.is_empty()
        && def.regions.is_empty()
        && !def.has_segments
        && ir.results(op).len() == def.results.len()
        && (operands == def.operands.len() || (ends_in_list() && operands + 1 >= def.operands.len()));
    if has_plain_counts { (def.verify_types)(op, ir) } else { verify_any(ir, op, def) }
}

#[inline(never)]
fn verify_any(ir: &Body, op: Op, def: &OpDef) -> Result<()> {
    verify_count(ir, op, "successor", def.successors.iter().map(|part| part.arity), ir.edges(op).len())?;
    // An isolated op has its regions in its own body, and its operands and results in the one around.
    if ir.body(op).is_none() {
        verify_count(ir, op, "region", def.regions.iter().map(|part| part.arity), ir.regions(op).len())?;
    }
    if op == ir.root() {
        return Ok(());
    }
    verify_operand_count(ir, op)?;
    verify_count(ir, op, "result", def.results.iter().map(|group| group.arity), ir.results(op).len())?;
    (def.verify_types)(op, ir)
}

#[inline(always)]
fn verify_properties(ir: &Body, op: Op, def: &OpDef) -> Result<()> {
    for (def, &word) in def.properties.iter().zip(ir.properties(op)) {
        if word == Word::ABSENT && !def.optional {
            return Err(ir.error(op, format_args!("requires attribute '{}'", def.name)));
        }
        if let Some(wanted) =
            word.attr().filter(|_| def.kind.is_attr()).and_then(|attr| def.kind.mismatch(ir, attr))
        {
            return Err(ir.error(op, format_args!("attribute '{}' must be {wanted}", def.name)));
        }
    }
    Ok(())
}

#[inline]
fn verify_count(
    ir: &Body,
    op: Op,
    what: &str,
    arities: impl Iterator<Item = Arity>,
    count: usize,
) -> Result<()> {
    let (least, most) = arities.fold((0, 0usize), |(least, most), arity| match arity {
        Arity::One => (least + 1, most.saturating_add(1)),
        Arity::Optional => (least, most.saturating_add(1)),
        Arity::Many => (least, usize::MAX),
    });
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let (bound, wanted) = match () {
        _ if least == most => ("", least),
        _ if count < least => ("at least ", least),
        _ => ("at most ", most),
    };
    let plural = if wanted == 1 { "" } else { "s" };
    Err(ir.error(op, format_args!("expected {bound}{wanted} {what}{plural}, but found {count}")))
}

fn verify_operand_count(ir: &Body, op: Op) -> Result<()> {
    let def = ir.op_def(op);
    let count = ir.own_operands(op).len();
    if !def.has_segments {
        return verify_count(ir, op, "operand", def.operands.iter().map(|group| group.arity), count);
    }
    for (group, size) in def.operands.iter().zip(ir.segments(op)) {
        if group.arity != Arity::Many && (size.0 > 1 || size.0 == 0 && group.arity == Arity::One) {
            return Err(
                ir.error(op, format_args!("operand group '{}' cannot have {} values", group.name, size.0))
            );
        }
    }
    let total: usize = ir.segments(op).iter().map(|size| size.0 as usize).sum();
    if total != count {
        return Err(
            ir.error(op, format_args!("has {count} operands, but 'operandSegmentSizes' adds up to {total}"))
        );
    }
    Ok(())
}
