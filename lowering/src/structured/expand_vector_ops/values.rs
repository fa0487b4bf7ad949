//! The ops that only compute: each lane of a result from lanes of the operands.

use kopt_dialects::arith::{FastMath, IntPredicate};
use kopt_dialects::linalg::TypeFn;
use kopt_dialects::memref::Extent;
use kopt_dialects::vector::{self, CombiningKind, coordinates, lane_at, shape_of};
use kopt_dialects::{Build, math};
use kopt_ir::{AffineMap, Builder, Code, Op, Result, Value, Values};

use super::{Switches, all, lanes, of_lanes};

/// The most products in one `vector.contract`.
const MAX_PRODUCTS: i64 = 1 << 16;

pub(super) fn expand(b: &mut Builder, op: Op, mask: &Switches) -> Result<Values> {
    let results = if let Some(op) = b.cast(op) {
        vec![contract(b, op, mask)?]
    } else if let Some(op) = b.cast(op) {
        vec![outer_product(b, op, mask)]
    } else if let Some(op) = b.cast(op) {
        vec![multi_reduction(b, op, mask)?]
    } else if let Some(op) = b.cast(op) {
        vec![reduction(b, op, mask)]
    } else if let Some(op) = b.cast(op) {
        scan(b, op).into()
    } else if let Some(op) = b.cast::<vector::CreateMask>(op) {
        vec![below(b, op.result(b), op.sizes(b).iter().copied().map(Extent::Dynamic).collect())]
    } else if let Some(op) = b.cast::<vector::ConstantMask>(op) {
        vec![below(b, op.result(b), op.sizes(b).iter().copied().map(Extent::Static).collect())]
    } else {
        moved_lanes(b, op)
    };
    Ok(results.iter().zip(b.result_types(op)).map(|(lanes, ty)| of_lanes(b, lanes, ty)).collect())
}

fn lane_count(b: &Builder, value: Value) -> usize {
    shape_of(b, value).iter().product::<i64>() as usize
}

/// The lanes of each result of a slice, or of an op that interleaves.
fn moved_lanes(b: &mut Builder, op: Op) -> Vec<Vec<Value>> {
    let operands: Vec<_> = b.operands(op).to_vec().into_iter().map(|operand| lanes(b, operand)).collect();
    let source = |result: usize, lane: usize| {
        if let Some(slice) = b.cast::<vector::ExtractStridedSlice>(op) {
            operands[0][slice.source_lane(b, lane)]
        } else if let Some(slice) = b.cast::<vector::InsertStridedSlice>(op) {
            slice.value_lane(b, lane).map_or(operands[1][lane], |inner| operands[0][inner])
        } else if b.is::<vector::Interleave>(op) {
            operands[lane % 2][lane / 2]
        } else {
            operands[0][2 * lane + result]
        }
    };
    let all_lanes =
        |(position, result)| (0..lane_count(b, result)).map(|lane| source(position, lane)).collect();
    b.results(op).iter().enumerate().map(all_lanes).collect()
}

/// The lanes of `mask`, which is set where each coordinate is below its size.
fn below(b: &mut Builder, mask: Value, sizes: Vec<Extent>) -> Vec<Value> {
    let mut shape = shape_of(b, mask).to_vec();
    shape.resize(sizes.len(), 1);
    let is_below = |b: &mut Builder, at: i64, size: Extent| match size {
        Extent::Static(size) => b.bool(at < size),
        Extent::Dynamic(size) => b.cmpi(IntPredicate::Slt, at, size),
    };
    let axes: Vec<Vec<_>> = shape
        .iter()
        .zip(sizes)
        .map(|(&length, size)| (0..length).map(|at| is_below(b, at, size)).collect())
        .collect();
    let count = lane_count(b, mask);
    let lane = |lane| all(b, axes.iter().zip(coordinates(&shape, lane)).map(|(axis, at)| Some(axis[at])));
    (0..count).filter_map(lane).collect()
}

fn with_flags(b: &mut Builder, value: Value, flags: FastMath) -> Value {
    let op = b.defining_op(value).expect("a new op");
    flags.apply(b, op);
    value
}

/// `total` combined with `term`, or left as it is where `condition` fails.
fn accumulate(
    b: &mut Builder,
    (kind, flags): (CombiningKind, FastMath),
    total: &mut Value,
    term: Value,
    condition: Option<Value>,
) {
    let combined = kind.combine(b, *total, term);
    let combined = with_flags(b, combined, flags);
    *total = condition.map_or(combined, |condition| b.select(condition, combined, *total));
}

fn contract(b: &mut Builder, op: vector::Contract, mask: &Switches) -> Result<Vec<Value>> {
    let shape = op.iteration_shape(b);
    let count = shape.iter().product::<i64>();
    if count > MAX_PRODUCTS {
        let error = b.error(op, format!("has {count} products, and the limit is {MAX_PRODUCTS}"));
        return Err(error.with_code(Code::Legalize).with_help("tile it, and put the tiles in a loop"));
    }
    let operands = [op.lhs(b), op.rhs(b), op.acc(b)];
    let element = b.ty(operands[2]).scalar(b);
    let mut widened = |operand| {
        let lanes = lanes(b, operand).into_iter().map(|lane| TypeFn::Signed.convert(b, lane, element));
        lanes
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| b.error(op, "cannot convert its operands to the type of its result"))
    };
    let [lhs, rhs, mut totals] = [widened(operands[0])?, widened(operands[1])?, widened(operands[2])?];
    let picks: Vec<_> = op.maps(b).iter().filter_map(AffineMap::as_projection).collect();
    for point in 0..count as usize {
        let at = coordinates(&shape, point);
        let [left, right, total] = [0, 1, 2]
            .map(|side| lane_at(shape_of(b, operands[side]), picks[side].iter().map(|&dim| at[dim])));
        let product = CombiningKind::Mul.combine(b, lhs[left], rhs[right]);
        let product = with_flags(b, product, FastMath::CONTRACT);
        accumulate(b, (op.kind(b), FastMath::CONTRACT), &mut totals[total], product, mask.get(point));
    }
    Ok(totals)
}

fn outer_product(b: &mut Builder, op: vector::OuterProduct, mask: &Switches) -> Vec<Value> {
    let kind = op.kind(b);
    let rows = lanes(b, op.lhs(b));
    let columns = lanes(b, op.rhs(b));
    let sums = op.acc(b).map(|acc| lanes(b, acc));
    let entry = |lane: usize| {
        let row = rows[lane / columns.len()];
        let column = columns[lane % columns.len()];
        let Some(acc) = sums.as_ref().map(|sums| sums[lane]) else {
            return CombiningKind::Mul.combine(b, row, column);
        };
        let combined = if kind == CombiningKind::Add && b.ty(row).is_float() {
            math::Fma::build(b, row, column, acc)
        } else {
            let product = CombiningKind::Mul.combine(b, row, column);
            kind.combine(b, product, acc)
        };
        mask.get(lane).map_or(combined, |condition| b.select(condition, combined, acc))
    };
    (0..rows.len() * columns.len()).map(entry).collect()
}

fn multi_reduction(b: &mut Builder, op: vector::MultiReduction, mask: &Switches) -> Result<Vec<Value>> {
    let kind = op.kind(b);
    let source = op.source(b);
    if !kind.applies_to(b.ty(source).scalar(b)) {
        return Err(b.error(op, format!("kind '{}' does not apply to the element type", kind.keyword())));
    }
    let kept = op.kept_dims(b);
    let mut totals = lanes(b, op.acc(b));
    for (lane, term) in lanes(b, source).into_iter().enumerate() {
        let at = coordinates(shape_of(b, source), lane);
        let total = lane_at(shape_of(b, op.result(b)), kept.iter().map(|&dim| at[dim]));
        accumulate(b, (kind, FastMath::empty()), &mut totals[total], term, mask.get(lane));
    }
    Ok(totals)
}

/// Only under a mask: `lower-vectors` has the others.
fn reduction(b: &mut Builder, op: vector::Reduction, mask: &Switches) -> Vec<Value> {
    let kind = op.kind(b);
    // Its identity may be infinite or NaN, whatever the lanes are.
    let flags = op.fastmath(b) - FastMath::NNAN - FastMath::NINF;
    let mut total = op.acc(b).unwrap_or_else(|| kind.build_identity(b, b.ty(op.result(b))));
    for (lane, term) in lanes(b, op.vector(b)).into_iter().enumerate() {
        accumulate(b, (kind, flags), &mut total, term, mask.get(lane));
    }
    vec![total]
}

fn scan(b: &mut Builder, op: vector::Scan) -> [Vec<Value>; 2] {
    let shape = shape_of(b, op.source(b));
    let dim = op.reduction_dim(b) as usize;
    let length = shape[dim] as usize;
    let stride = shape[dim + 1..].iter().product::<i64>() as usize;
    let source = lanes(b, op.source(b));
    let mut totals = lanes(b, op.initial_value(b));
    let is_inclusive = op.inclusive(b);
    let running = (0..source.len()).map(|lane| {
        let total = &mut totals[lane / (stride * length) * stride + lane % stride];
        *total = match (lane / stride % length, is_inclusive) {
            (0, true) => source[lane],
            (0, false) => *total,
            (_, true) => op.kind(b).combine(b, *total, source[lane]),
            (_, false) => op.kind(b).combine(b, *total, source[lane - stride]),
        };
        *total
    });
    [running.collect(), totals]
}
