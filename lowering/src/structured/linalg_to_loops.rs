//! Structured ops on memrefs become loop nests, as in upstream MLIR.
//!
//! ```text
//! linalg.matvec ins(%m, %x) outs(%y)   =>   for i, k: y[i] = y[i] + m[i, k] * x[k]
//! ```

use std::ops::Range;

use kopt_dialects::iteration::size_sources;
use kopt_dialects::linalg::{self, Structured};
use kopt_dialects::{Build, affine, memref, scf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::rewrite_greedily;
use kopt_ir::{
    AffineExpr, AffineMap, Body, Builder, Canonicalize, OpDef, Point, Result, Type, Value, Values, pass,
};

/// Replaces each `linalg` op on memrefs with a nest of `scf.for`. Subscripts that are not just an induction variable
/// become `affine.apply`. Ops on tensors stay.
#[pass("convert-linalg-to-loops", on = Bodies, title = "ConvertLinalgToLoopsPass")]
pub struct ConvertLinalgToLoops {}

impl Pass for ConvertLinalgToLoops {
    fn lowers(&self) -> Vec<&'static OpDef> {
        linalg::DIALECT.all_ops().collect()
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        convert(ir, false);
        Ok(())
    }
}

/// As `convert-linalg-to-loops`, with one `scf.parallel` for each run of parallel loops.
#[pass("convert-linalg-to-parallel-loops", on = Bodies, title = "ConvertLinalgToParallelLoopsPass")]
pub struct ConvertLinalgToParallelLoops {}

impl Pass for ConvertLinalgToParallelLoops {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        convert(ir, true);
        Ok(())
    }
}

/// Replaces each named `linalg` op with the `linalg.generic` that it stands for. As upstream, it leaves `linalg.map`.
#[pass("linalg-generalize-named-ops", on = Bodies, title = "LinalgGeneralizeNamedOpsPass")]
pub struct LinalgGeneralizeNamedOps {}

impl Pass for LinalgGeneralizeNamedOps {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        rewrite_greedily(ir, |op, b| {
            !b.is::<linalg::Generic>(op)
                && Structured::of(b, op).map(|named| linalg::Generic::replace(b, &named)).is_some()
        });
        Ok(())
    }
}

fn convert(ir: &mut Body, keeps_parallel: bool) {
    let ops: Vec<_> =
        ir.walk().filter(|&op| Structured::of(ir, op).is_some_and(|it| it.is_on_memrefs(ir))).collect();
    for &op in &ops {
        let parts = Structured::of(ir, op).expect("a structured op");
        let b = &mut Builder::before(ir, op);
        let sizes = loop_sizes(b, &parts);
        let mut coordinates = Values::new();
        for run in parts.is_reduction.chunk_by(|&first, &second| keeps_parallel && !first && !second) {
            let sizes = &sizes[coordinates.len()..][..run.len()];
            coordinates.extend(enter_loop(b, sizes, keeps_parallel && !run[0]));
        }
        run_iteration(b, &parts, &coordinates);
        b.erase(op);
    }
    if !ops.is_empty() {
        rewrite_greedily(ir, |op, b| b.cast::<affine::Apply>(op).is_some_and(|op| op.canonicalize(b)));
    }
}

/// The trip count of each loop of `op`.
pub(super) fn loop_sizes(b: &mut Builder, op: &Structured) -> Values {
    let sources = size_sources(op.is_reduction.len(), &op.maps).expect("verified maps");
    let mut in_order: Vec<_> = (0..sources.len()).collect();
    in_order.sort_by_key(|&dim| sources[dim]);
    let mut sizes = vec![None; sources.len()];
    for position in in_order {
        let (operand, dim) = sources[position];
        sizes[position] = Some(memref::build_size(b, op.operands[operand], dim));
    }
    sizes.into_iter().flatten().collect()
}

/// Makes a loop from 0 to `sizes`, and moves the builder into it. Gives the induction variables.
fn enter_loop(b: &mut Builder, sizes: &[Value], is_parallel: bool) -> Values {
    let [zero, one] = [0, 1].map(|number| b.int(Type::INDEX, number));
    let body = if is_parallel {
        let rank = sizes.len();
        let region = scf::Parallel::create(b, &vec![zero; rank], sizes, &vec![one; rank], &[], &[]).region(b);
        let body = b.append_block(region, &vec![Type::INDEX; rank]);
        scf::Reduce::build(&mut b.at(Point::End(body)), &[], 0);
        body
    } else {
        scf::For::with_body(b, [zero, sizes[0], one], &[], |_, _, _| Values::new()).body(b)
    };
    b.point = Point::Before(b.terminator(body));
    b.args(body).into()
}

fn subscripts(b: &mut Builder, map: &AffineMap, coordinates: &[Value]) -> Values {
    let subscript = |result: &AffineExpr| match result.as_dim() {
        Some(dim) => coordinates[dim],
        None => affine::Apply::build(b, &AffineMap { results: vec![result.clone()], ..*map }, coordinates),
    };
    map.results.iter().map(subscript).collect()
}

/// What the iteration at `coordinates` gets of the operand at `position`, or `None` if it does not look at that.
fn element(b: &mut Builder, op: &Structured, position: usize, coordinates: &[Value]) -> Option<Value> {
    let operand = op.operands[position];
    if b.ty(operand).as_memref(b).is_none() {
        return Some(operand);
    }
    b.is_used(b.args(op.body(b))[position]).then(|| load_element(b, op, position, coordinates))
}

/// Reads the element at `coordinates` of the memref that is the operand of `op` at `position`.
pub(super) fn load_element(
    b: &mut Builder,
    op: &Structured,
    position: usize,
    coordinates: &[Value],
) -> Value {
    let indices = subscripts(b, &op.maps[position], coordinates);
    memref::Load::build(b, op.operands[position], &indices)
}

/// The elements of the operands of `op` at the positions `operands`, for those that its iterations read.
pub(super) fn elements(
    b: &mut Builder,
    op: &Structured,
    operands: Range<usize>,
    coordinates: &[Value],
) -> Vec<Option<Value>> {
    operands.map(|position| element(b, op, position, coordinates)).collect()
}

/// Moves the region of `op` here, as the iteration at `coordinates`, between its loads and its stores.
pub(super) fn run_iteration(b: &mut Builder, op: &Structured, coordinates: &[Value]) {
    let elements = elements(b, op, 0..op.operands.len(), coordinates);
    let results = inline_region(b, op, coordinates, &elements);
    store_outputs(b, op, coordinates, &results);
}

/// Moves the region of `op` here, as the iteration at `coordinates` that finds `elements`. Gives what it yields.
pub(super) fn inline_region(
    b: &mut Builder,
    op: &Structured,
    coordinates: &[Value],
    elements: &[Option<Value>],
) -> Values {
    let body = op.body(b);
    for index in b.ops(body).filter_map(|inner| b.cast::<linalg::Index>(inner)).collect::<Vec<_>>() {
        let coordinate = coordinates[index.dim(b) as usize];
        b.replace(index, &[coordinate]);
    }
    let elements = elements.iter().zip(b.args(body));
    let args: Values = elements.map(|(element, &unused)| element.unwrap_or(unused)).collect();
    let end = b.terminator(body);
    let point = b.point;
    b.inline_block(body, point, &args);
    let results = b.operands(end).into();
    b.erase(end);
    results
}

pub(super) fn store_outputs(b: &mut Builder, op: &Structured, coordinates: &[Value], results: &[Value]) {
    for ((&result, &output), map) in results.iter().zip(op.outputs()).zip(&op.maps[op.inputs..]) {
        let indices = subscripts(b, map, coordinates);
        memref::Store::build(b, result, output, &indices);
    }
}
