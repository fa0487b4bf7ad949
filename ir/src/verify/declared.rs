//! Checks an op against the fields of its declaration.

use crate::{Arity, Body, Field, Op, Result, Traits, Type, TypeKind, TypeRule, Value, ValueDef, Word};

pub(super) fn verify(ir: &Body, op: Op) -> Result<()> {
    let def = ir.op_def(op);
    verify_properties(ir, op)?;
    if !def.successors.is_empty() || !ir.edges(op).is_empty() {
        verify_count(ir, op, "successor", def.successors.iter().map(|part| part.arity), ir.edges(op).len())?;
    }
    // An isolated op has its regions in its own body, and its operands and results in the one around.
    if (!def.regions.is_empty() || !ir.regions(op).is_empty()) && ir.body(op).is_none() {
        verify_count(ir, op, "region", def.regions.iter().map(|part| part.arity), ir.regions(op).len())?;
    }
    if op == ir.root() {
        return Ok(());
    }
    // One value for each group is always a right count, and the commonest.
    if def.has_segments || ir.own_operands(op).len() != def.operands.len() {
        verify_operand_count(ir, op)?;
    }
    if ir.results(op).len() != def.results.len() {
        verify_count(ir, op, "result", def.results.iter().map(|group| group.arity), ir.results(op).len())?;
    }
    for (index, group) in def.operands.iter().enumerate() {
        ir.operand_group(op, index)
            .iter()
            .try_for_each(|&value| verify_type(ir, op, "operand", group, value))?;
    }
    for (index, group) in def.results.iter().enumerate() {
        ir.result_group(op, index)
            .iter()
            .try_for_each(|value| verify_type(ir, op, "result", group, value))?;
    }
    let is_scalar = |value| ir.ty(value).scalar_width().is_some();
    if def.traits.contains(Traits::ELEMENTWISE)
        && !(ir.operands(op).iter().copied().all(is_scalar) && ir.results(op).iter().all(is_scalar))
    {
        verify_shapes(ir, op)?;
    }
    Ok(())
}

fn verify_properties(ir: &Body, op: Op) -> Result<()> {
    for (def, &word) in ir.op_def(op).properties.iter().zip(ir.properties(op)) {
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
    let (def, count) = (ir.op_def(op), ir.own_operands(op).len());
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

#[inline]
fn verify_type(ir: &Body, op: Op, what: &str, group: &ValueDef, value: Value) -> Result<()> {
    let ty = ir.ty(value);
    let mismatch = |wanted: &dyn std::fmt::Display| {
        Err(ir.error(
            op,
            format_args!("{what} '{}' must be {wanted}, but got '{}'", group.name, ty.display(ir)),
        ))
    };
    if !(group.constraint.accepts)(ir, ty) {
        return mismatch(&group.constraint.summary);
    }
    let (source, wanted) = match group.rule {
        TypeRule::Free => return Ok(()),
        TypeRule::Same(source) => (source, field_type(ir, op, source)),
        TypeRule::From(source, derive) => (source, field_type(ir, op, source).and_then(|ty| derive(ir, ty))),
    };
    if wanted == Some(ty) {
        return Ok(());
    }
    let def = ir.op_def(op);
    let source = match source {
        Field::Operand(index) => def.operands[index].name,
        Field::Result(index) => def.results[index].name,
        Field::Property(index) => def.properties[index].name,
    };
    match wanted {
        Some(wanted) => mismatch(&format_args!("'{}' to match '{source}'", wanted.display(ir))),
        None => Err(
            ir.error(op, format_args!("'{source}' has no type from which that of '{}' follows", group.name))
        ),
    }
}

#[inline]
fn field_type(ir: &Body, op: Op, field: Field) -> Option<Type> {
    match field {
        Field::Operand(index) => Some(ir.ty(*ir.operand_group(op, index).first()?)),
        Field::Result(index) => Some(ir.ty(ir.result_group(op, index).iter().next()?)),
        Field::Property(index) => ir.properties(op)[index].attr()?.ty(ir),
    }
}

/// All vectors or tensors among the operands and results have one shape, which the results share.
fn verify_shapes(ir: &Body, op: Op) -> Result<()> {
    let is_shaped = |ty: &Type| ty.scalar(ir) != *ty;
    let (operands, results) =
        (ir.operands(op).iter().map(|&value| ir.ty(value)), ir.results(op).iter().map(|value| ir.ty(value)));
    let Some(first) = operands.clone().chain(results.clone()).find(is_shaped) else { return Ok(()) };
    let agrees = |ty: Type| match (first.kind(ir), ty.kind(ir)) {
        (TypeKind::Vector(a), TypeKind::Vector(b)) => a.shape == b.shape && a.scalable == b.scalable,
        (TypeKind::Tensor(a), TypeKind::Tensor(b)) => {
            a.shape.as_ref().zip(b.shape.as_ref()).is_none_or(|(a, b)| {
                a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || a.min(b) == crate::DYNAMIC)
            })
        }
        _ => false,
    };
    let mut shaped = operands.filter(is_shaped).peekable();
    if shaped.peek().is_some() && shaped.chain(results).all(agrees) {
        return Ok(());
    }
    Err(ir.error(op, "requires the same shape for all non-scalar operands and results"))
}
