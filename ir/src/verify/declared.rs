//! Checks an op against the fields of its declaration.

use std::fmt::Display;

use crate::{
    Arity, Body, Diagnostic, Field, IdRange, Op, OpDef, Result, Traits, Type, TypeKind, TypeRule, Value,
    ValueDef, Word,
};

#[inline]
pub(super) fn verify(ir: &Body, op: Op, def: &OpDef) -> Result<()> {
    verify_properties(ir, op, def)?;
    let (operands, results) = (ir.operands(op), ir.results(op));
    // One value for each group is always a right count, and by far the commonest.
    if ir.is_leaf(op)
        && def.successors.is_empty()
        && def.regions.is_empty()
        && !def.has_segments
        && (operands.len(), results.len()) == (def.operands.len(), def.results.len())
    {
        let (operands, results) =
            (|index| std::slice::from_ref(&operands[index]), |index| results.slice(index..index + 1));
        return Groups { ir, op, operands, results }.verify(def);
    }
    verify_any(ir, op, def)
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
    let (operands, results) = (|index| ir.operand_group(op, index), |index| ir.result_group(op, index));
    Groups { ir, op, operands, results }.verify(def)
}

#[inline]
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

/// An op, with the way to find the values of each of its groups.
struct Groups<'a, O, R> {
    ir: &'a Body,
    op: Op,
    operands: O,
    results: R,
}

impl<'a, O: Fn(usize) -> &'a [Value], R: Fn(usize) -> IdRange<Value>> Groups<'a, O, R> {
    /// Holds each operand and result against the constraint and the rule of its group.
    #[inline(always)]
    fn verify(&self, def: &OpDef) -> Result<()> {
        let (ir, mut has_shapes) = (self.ir, false);
        for (index, group) in def.operands.iter().enumerate() {
            for &value in (self.operands)(index) {
                has_shapes |= ir.ty(value).scalar_width().is_none();
                self.verify_type("operand", group, ir.ty(value))?;
            }
        }
        for (index, group) in def.results.iter().enumerate() {
            for value in (self.results)(index) {
                has_shapes |= ir.ty(value).scalar_width().is_none();
                self.verify_type("result", group, ir.ty(value))?;
            }
        }
        if has_shapes && def.traits.contains(Traits::ELEMENTWISE) {
            verify_shapes(ir, self.op)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn verify_type(&self, what: &str, group: &ValueDef, ty: Type) -> Result<()> {
        let Self { ir, op, .. } = *self;
        if !(group.constraint.accepts)(ir, ty) {
            return Err(mismatch(ir, op, what, group, ty, &group.constraint.summary));
        }
        let (TypeRule::Same(source) | TypeRule::From(source, _)) = group.rule else { return Ok(()) };
        let mut wanted = match source {
            Field::Operand(index) => (self.operands)(index).first().map(|&value| ir.ty(value)),
            Field::Result(index) => (self.results)(index).iter().next().map(|value| ir.ty(value)),
            Field::Property(index) => ir.properties(op)[index].attr().and_then(|attr| attr.ty(ir)),
        };
        if let TypeRule::From(_, derive) = group.rule {
            wanted = wanted.and_then(|ty| derive(ir, ty));
        }
        if wanted == Some(ty) { Ok(()) } else { Err(broken_rule(ir, op, what, group, ty, source, wanted)) }
    }
}

#[cold]
fn mismatch(ir: &Body, op: Op, what: &str, group: &ValueDef, ty: Type, wanted: &dyn Display) -> Diagnostic {
    ir.error(op, format_args!("{what} '{}' must be {wanted}, but got '{}'", group.name, ty.display(ir)))
}

#[cold]
fn broken_rule(
    ir: &Body,
    op: Op,
    what: &str,
    group: &ValueDef,
    ty: Type,
    source: Field,
    wanted: Option<Type>,
) -> Diagnostic {
    let def = ir.op_def(op);
    let source = match source {
        Field::Operand(index) => def.operands[index].name,
        Field::Result(index) => def.results[index].name,
        Field::Property(index) => def.properties[index].name,
    };
    match wanted {
        Some(wanted) => {
            mismatch(ir, op, what, group, ty, &format_args!("'{}' to match '{source}'", wanted.display(ir)))
        }
        None => {
            ir.error(op, format_args!("'{source}' has no type from which that of '{}' follows", group.name))
        }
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
