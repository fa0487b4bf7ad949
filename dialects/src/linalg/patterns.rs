//! What `canonicalize` does to structured ops: it drops those that change nothing, and joins rearrangements in a row.

use kopt_ir::{AffineMap, Body, Builder, Op, Rewrite, Type, Values};

use super::structured::shape;
use super::{Broadcast, CopyElements, Fill, Structured, Transpose};
use crate::memref::skip_forgetting;

pub(super) fn canonicalize(op: Op, b: &mut Builder) -> bool {
    b.apply(op, no_element)
        || b.apply(op, rearranged_fill)
        || b.apply(op, identity)
        || b.apply(op, two_transpositions)
        || b.apply(op, two_broadcasts)
        || b.apply(op, transposed_broadcast)
        || b.apply(op, static_operand)
}

fn no_element(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let is_empty = |ty: Type| ty.as_memref(ir).is_some() && shape(ir, ty).contains(&0);
    ir.operands(op)
        .iter()
        .any(|&operand| is_empty(ir.ty(operand)))
        .then_some(move |b: &mut Builder| b.erase(op))
}

/// A memref that is copied to itself, or tensors that are copied.
fn identity(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let parts = Structured::of(ir, op)?;
    let body = parts.body(ir);
    let end = ir.terminator(body);
    let is_permutation =
        |map: &AffineMap| map.as_projection().is_some_and(|dims| dims.len() == map.dims as usize);
    if ir.first_op(body) != Some(end)
        || !parts.maps.iter().all(|map| *map == parts.maps[0] && is_permutation(map))
    {
        return None;
    }
    let source = |yielded| Some(parts.operands[ir.args(body).iter().position(|arg| arg == yielded)?]);
    let sources: Values = ir.operands(end).iter().map(source).collect::<Option<_>>()?;
    let (fits, results) = match ir.results(op).is_empty() {
        true => (*sources == *parts.outputs(), Values::new()),
        false => (ir.types(&sources) == ir.result_types(op), sources),
    };
    fits.then_some(move |b: &mut Builder| b.replace(op, &results))
}

fn two_transpositions(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let second = ir.cast::<Transpose>(op)?;
    let first = ir.def::<Transpose>(second.inputs(ir))?;
    let order: Vec<_> =
        second.permutation(ir).iter().map(|&dim| first.permutation(ir)[dim as usize]).collect();
    let source = first.inputs(ir);
    Some(move |b: &mut Builder| {
        second.set_permutation(b, &order);
        b.set_operand(op, 0, source);
    })
}

fn two_broadcasts(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let second = ir.cast::<Broadcast>(op)?;
    let first = ir.def::<Broadcast>(second.inputs(ir))?;
    let kept = Structured::of(ir, op)?.maps[0].as_projection()?;
    let mut added = second.dimensions(ir).to_vec();
    added.extend(first.dimensions(ir).iter().map(|&dim| kept[dim as usize] as i64));
    added.sort_unstable();
    let source = first.inputs(ir);
    Some(move |b: &mut Builder| {
        second.set_dimensions(b, &added);
        b.set_operand(op, 0, source);
    })
}

/// Replaces `op` by a copy of `maker` that has the output of `op`. Both have one input and one output, a tensor.
fn replace_by_copy(b: &mut Builder, op: Op, maker: Op) -> Op {
    let output = b.operands(op)[1];
    let point = b.point;
    let copy = b.clone_op(None, maker, point, &mut Default::default());
    b.set_operand(copy, 1, output);
    let result = b.result(copy);
    let ty = b.ty(output);
    b.set_type(result, ty);
    b.replace(op, &[result]);
    copy
}

/// A transposition that moves only the dimensions which a broadcast has added is a broadcast along others.
fn transposed_broadcast(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let transpose = ir.cast::<Transpose>(op)?;
    let broadcast = ir.def::<Broadcast>(transpose.inputs(ir))?;
    let order = transpose.permutation(ir);
    let is_added = |dim: &i64| broadcast.dimensions(ir).contains(dim);
    let added: Vec<i64> = (0..).zip(order).filter_map(|(at, dim)| is_added(dim).then_some(at)).collect();
    order.iter().filter(|&dim| !is_added(dim)).is_sorted().then_some(move |b: &mut Builder| {
        let copy = replace_by_copy(b, op, *broadcast);
        b.cast::<Broadcast>(copy).expect("a copy of a broadcast").set_dimensions(b, &added);
    })
}

/// Transposing or copying a tensor that is filled with one value fills the output.
fn rearranged_fill(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let &[input, output] = ir.operands(op) else { return None };
    let fill = ir.def::<Fill>(input)?;
    let moves = ir.is::<Transpose>(op) || ir.is::<CopyElements>(op);
    (moves && ir.ty(input).element(ir) == ir.ty(output).element(ir)).then_some(move |b: &mut Builder| {
        replace_by_copy(b, op, *fill);
    })
}

/// Looks through a cast that forgets sizes, unless the op needs its operands' types to agree.
fn static_operand(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let takes_any_sizes = ir.op_def(op).has_segments;
    takes_any_sizes.then(|| skip_forgetting(op, ir))?
}
