//! A step as a box of points that are independent of each other, and the work for one point.

use kopt_dialects::arith::{self, FastMath, IntBinary};
use kopt_dialects::linalg::{self, Structured};
use kopt_dialects::{Build, memref, scf};
use kopt_ir::{
    AffineMap, Body, Builder, Effects, MemRefType, Op, Point, Result, Shape, Type, TypeKind, Value, Values,
};

use super::sharing::{Among, compute};
use crate::structured::convert_scf_to_cf::as_parallel;
use crate::structured::linalg_to_loops::{
    elements, inline_region, load_element, loop_sizes, run_iteration, store_outputs,
};

pub(super) struct Step {
    /// The sizes of the box.
    pub sizes: Values,
    work: Work,
}

enum Work {
    /// The iterations of a structured op that write one element of each output. `start` is the first value of its only
    /// output, if that need not be read.
    Structured { op: Structured, all_sizes: Values, start: Option<Value> },
    /// An iteration of a parallel loop.
    Iteration(scf::Parallel),
    /// An element of a copy.
    Copy(memref::Copy),
    /// All of a parallel loop with results, which go to these buffers. Its reductions keep their order.
    Whole(Op, Values),
}

/// For each loop of `op`: whether its iterations are independent, and write different elements of every output.
fn independent_loops(op: &Structured) -> Vec<bool> {
    let indexes_outputs = |dim| {
        op.maps[op.inputs..].iter().all(|map| map.results.iter().any(|result| result.as_dim() == Some(dim)))
    };
    op.is_reduction
        .iter()
        .enumerate()
        .map(|(dim, &is_reduction)| !is_reduction && indexes_outputs(dim))
        .collect()
}

/// Whether the other loops of `op` stay on one element of each output, which can then be in a register.
fn accumulates(ir: &Body, op: &Structured) -> bool {
    let is_independent = independent_loops(op);
    let stays =
        |map: &AffineMap| map.as_projection().is_some_and(|dims| dims.iter().all(|&dim| is_independent[dim]));
    is_independent.contains(&false)
        && op.maps[op.inputs..].iter().all(stays)
        && ir.ops(op.body(ir)).all(|inner| ir.effects(inner) == Effects::empty())
        && !op
            .outputs()
            .iter()
            .any(|output| op.operands.iter().filter(|&operand| operand == output).count() > 1)
}

/// Whether `before` is a `linalg.fill` that does nothing but give the sums of `step` their first value.
pub(super) fn only_starts(ir: &Body, before: Op, step: Op) -> bool {
    let (Some(fill), Some(op)) = (ir.cast::<linalg::Fill>(before), Structured::of(ir, step)) else {
        return false;
    };
    let mut later = std::iter::successors(ir.next_op(before), |&op| ir.next_op(op));
    fill.outputs(ir) == op.outputs()
        && accumulates(ir, &op)
        && later.find(|&op| op == step || ir.effects(op) != Effects::empty()) == Some(step)
}

/// The number of iterations along each dimension of a loop with these [`bounds`].
pub(super) fn trip_counts(b: &mut Builder, bounds: [Values; 3]) -> Values {
    let zero = b.zero(Type::INDEX);
    let count = |dim: usize| {
        let length = compute(b, IntBinary::SubI, bounds[1][dim], bounds[0][dim]);
        let length = compute(b, IntBinary::MaxSI, length, zero);
        compute(b, IntBinary::CeilDivSI, length, bounds[2][dim])
    };
    (0..bounds[0].len()).map(count).collect()
}

/// The lower bounds, upper bounds and steps of an `scf.parallel` or `scf.forall`.
pub(super) fn bounds(b: &mut Builder, op: Op) -> [Values; 3] {
    match b.cast::<scf::Forall>(op) {
        Some(forall) => forall.bounds(b).map(|list| list.into_iter().map(|bound| bound.build(b)).collect()),
        None => [0, 1, 2].map(|group| b.operand_group(op, group).into()),
    }
}

impl Step {
    /// Readies `op`, before which `b` stands and stays. `fill` [only starts](only_starts) it.
    pub(super) fn new(b: &mut Builder, op: Op, fill: Option<linalg::Fill>) -> Result<Self> {
        if let Some(op) = Structured::of(b, op) {
            let all_sizes = loop_sizes(b, &op);
            let is_independent = independent_loops(&op);
            let sizes = all_sizes
                .iter()
                .zip(is_independent)
                .filter_map(|(&size, keeps)| keeps.then_some(size))
                .collect();
            let start = fill.map(|fill| fill.inputs(b)[0]);
            fill.into_iter().for_each(|fill| b.erase(fill));
            return Ok(Self { sizes, work: Work::Structured { op, all_sizes, start } });
        }
        if let Some(copy) = b.cast::<memref::Copy>(op) {
            let source = copy.source(b);
            let sizes = (0..memref::shape_of(b, source).len())
                .map(|dim| memref::build_size(b, source, dim))
                .collect();
            return Ok(Self { sizes, work: Work::Copy(copy) });
        }
        if !b.results(op).is_empty() {
            let buffers = b.results(op).iter().map(|result| through_memory(b, op, result)).collect();
            return Ok(Self { sizes: Values::new(), work: Work::Whole(op, buffers) });
        }
        let parallel = match b.cast(op) {
            Some(forall) => as_parallel(b, forall)?,
            None => b.cast(op).expect("a parallel loop"),
        };
        b.point = Point::Before(*parallel);
        let bounds = bounds(b, *parallel);
        Ok(Self { sizes: trip_counts(b, bounds), work: Work::Iteration(parallel) })
    }

    /// Moves the step to the builder, where `among` share it.
    pub(super) fn run(self, b: &mut Builder, among: Among) {
        let point = among.enter_box(b, &self.sizes);
        match self.work {
            Work::Structured { op, all_sizes, start } => {
                run_structured(b, &op, &all_sizes, &point, start);
                b.erase(op.op);
            }
            Work::Iteration(op) => {
                let [lower, _, steps] = bounds(b, *op);
                let coordinate = |dim: usize| {
                    let offset = compute(b, IntBinary::MulI, point[dim], steps[dim]);
                    compute(b, IntBinary::AddI, offset, lower[dim])
                };
                let coordinates: Values = (0..point.len()).map(coordinate).collect();
                op.inline_iteration(b, &coordinates, &[]);
                b.erase(op);
            }
            Work::Copy(op) => {
                let element = memref::Load::build(b, op.source(b), &point);
                memref::Store::build(b, element, op.target(b), &point);
                b.erase(op);
            }
            Work::Whole(op, buffers) => {
                let place = b.point;
                b.insert(op, place);
                for (result, buffer) in b.results(op).iter().zip(buffers) {
                    memref::Store::build(b, result, buffer, &[]);
                }
            }
        }
    }
}

/// Makes a buffer for `result` of `op`, from which the users of that read it.
fn through_memory(b: &mut Builder, op: Op, result: Value) -> Value {
    let cell = MemRefType { shape: Some(Shape::new()), element: b.ty(result), layout: None, space: None };
    let buffer = memref::Alloc::build(b, &[], &[], Type::new(b, TypeKind::MemRef(cell)));
    let after = b.after(op);
    let b = &mut b.at(after);
    let read = memref::Load::build(b, buffer, &[]);
    memref::Dealloc::build(b, buffer);
    b.replace_uses(result, read);
    buffer
}

/// Builds the iterations of `op` at `point`, which has a coordinate for each of its independent loops.
fn run_structured(b: &mut Builder, op: &Structured, sizes: &[Value], point: &[Value], start: Option<Value>) {
    if linalg::is_sum_of_products(b, op.op) {
        b.ops(op.body(b)).collect::<Vec<_>>().into_iter().for_each(|inner| allow_contraction(b, inner));
    }
    let [zero, one] = [0, 1].map(|number| b.int(Type::INDEX, number));
    let is_independent = independent_loops(op);
    let mut point = point.iter().copied();
    let mut coordinates: Values = is_independent
        .iter()
        .map(|&is_given| if is_given { point.next().unwrap_or(zero) } else { zero })
        .collect();
    let in_registers = accumulates(b, op);
    let outputs = op.inputs..op.operands.len();
    // Without any iteration, the outputs keep their values, so even those that no iteration reads are read.
    let mut totals: Values = match start {
        Some(start) => Values::from_elem(start, 1),
        None if in_registers => outputs.map(|position| load_element(b, op, position, &coordinates)).collect(),
        None => Values::new(),
    };
    let outside = b.point;
    let mut nest = Vec::new();
    for dim in (0..sizes.len()).filter(|&dim| !is_independent[dim]) {
        let level = scf::For::with_body(b, [zero, sizes[dim], one], &totals, |_, _, carried| carried.into());
        totals = level.iter_args(b).into();
        coordinates[dim] = level.induction_var(b);
        b.point = Point::Before(b.terminator(level.body(b)));
        nest.push(level);
    }
    if !in_registers {
        return run_iteration(b, op, &coordinates);
    }
    let mut all = elements(b, op, 0..op.inputs, &coordinates);
    all.extend(totals.into_iter().map(Some));
    totals = inline_region(b, op, &coordinates, &all);
    for level in nest.iter().rev() {
        let end = b.terminator(level.body(b));
        b.set_operand_group(end, 0, &totals);
        totals = level.results(b).to_vec();
    }
    b.point = outside;
    store_outputs(b, op, &coordinates, &totals);
}

fn allow_contraction(ir: &mut Body, op: Op) {
    if ir.is::<arith::MulF>(op) || ir.is::<arith::AddF>(op) {
        FastMath::CONTRACT.apply(ir, op);
    }
}
