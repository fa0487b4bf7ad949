//! Vectors of any shape become vectors of one dimension with the same lanes in row-major order, and
//! ops that move lanes become extractions and one `vector.from_elements`.

use kopt_dialects::arith::{self, FastMath, IntPredicate};
use kopt_dialects::memref::Extent;
use kopt_dialects::vector::{self, POISON_LANE, shape_of};
use kopt_dialects::{Build, complex, gpu, launch, math, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::{Conversion, Converter, convert};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{
    ApInt, Attr, AttrKind, Body, Context, Dense, Diagnostic, Op, Result, Traits, Type, Types, Value, Values,
    pass,
};

use super::values::all_types;

/// The most lanes in a vector. Each op on one may become an op for each lane.
pub(super) const MAX_LANES: u64 = 4096;

/// Leaves only vectors of one dimension, and of the `vector` dialect only `extract` and `insert` at
/// a static lane, `from_elements`, and `broadcast` of a scalar. It refuses scalable vectors and those
/// of more than 4096 lanes. A complex number becomes a vector of its two parts.
///
/// It expects none of the ops that `expand-vector-ops`, `expand-complex` and `lower-memref` remove.
#[pass("lower-vectors", on = Module)]
pub struct LowerVectors {}

impl Pass for LowerVectors {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use vector::*;
        kopt_ir::ops![
            ShapeCast,
            Transpose,
            Shuffle,
            Reduction,
            Step,
            ToElements,
            complex::Create,
            complex::Re,
            complex::Im
        ]
        .to_vec()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let functions = module.functions();
        cx.for_each_body(module, &functions, |ir, _| lower_function(ir)).map(drop)
    }
}

fn lower_function(ir: &mut Body) -> Result<()> {
    let root = ir.root();
    let signature = ir.signature(ir.root()).clone();
    let mut has_vectors = false;
    for (ty, loc) in all_types(ir) {
        has_vectors |= complex::part_type(ir, ty).is_some();
        let Some(vector) = ty.as_vector(ir) else { continue };
        if vector.scalable != 0 || ty.element_count(ir).is_none_or(|lanes| lanes > MAX_LANES) {
            let message = format!(
                "'{}' is not supported: a vector has a fixed size of at most {MAX_LANES} lanes",
                ty.display(ir)
            );
            return Err(Diagnostic::error(loc, message));
        }
        has_vectors = true;
    }
    if gpu::is_kernel(ir, root) && signature.inputs.iter().any(|&ty| flat(ir, ty) != ty) {
        launch::record_params(ir, root);
    }
    if has_vectors { convert(ir, &mut Flatten) } else { Ok(()) }
}

fn lane_count(cx: &Context, ty: Type) -> usize {
    ty.element_count(cx).unwrap_or(1) as usize
}

fn flat(cx: &Context, ty: Type) -> Type {
    match ty.as_vector(cx) {
        Some(vector) if vector.shape.len() != 1 => Type::vector(cx, lane_count(cx, ty), vector.element),
        _ => complex::part_type(cx, ty).map_or(ty, |part| Type::vector(cx, 2, part)),
    }
}

/// Lane number `lane` of the old scalar or vector `value`.
fn lane(c: &mut Converter, value: Value, lane: usize) -> Value {
    let value = c.part(value);
    if c.ty(value).as_vector(c).is_none() {
        return value;
    }
    let read = vector::Extract::lane(c, value, lane);
    c.folded(read)
}

/// What stands for the scalar or vector `result` whose lanes `make` builds.
fn gather(c: &mut Converter, result: Value, mut make: impl FnMut(&mut Converter, usize) -> Value) -> Value {
    let ty = flat(c, c.ty(result));
    let lanes: Vec<_> = (0..lane_count(c, ty)).map(|at| make(c, at)).collect();
    if ty.as_vector(c).is_some() { vector::FromElements::build(c, &lanes, ty) } else { lanes[0] }
}

struct Flatten;

impl Conversion for Flatten {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        Some(flat(cx, ty)).filter(|&flat| flat != ty).map(|flat| smallvec![flat])
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let is_flat = c
            .operands(op)
            .iter()
            .copied()
            .chain(c.results(op))
            .all(|value| flat(c, c.ty(value)) == c.ty(value));
        let results: Values = if let Some(all) = c.cast::<vector::ToElements>(op) {
            (0..all.elements(c).len()).map(|at| lane(c, all.source(c), at)).collect()
        } else if let Some(made) = c.cast::<complex::Create>(op) {
            let result = made.result(c);
            smallvec![gather(c, result, |c, at| c.operands(op)[at])]
        } else if let Some(part) = c.family(op).and_then(complex::Measure::part) {
            let number = c.operands(op)[0];
            smallvec![lane(c, number, part)]
        } else if c.op_def(op).dialect() == "vector" && !(is_flat && is_kept(c, op)) {
            smallvec![lower(c, op).ok_or_else(|| {
                c.error(op, "has to be lowered by 'expand-vector-ops' or 'lower-memref' first")
            })?]
        } else if is_flat {
            return Ok(false);
        } else if let Some(dense) =
            c.cast::<arith::Constant>(op).and_then(|constant| constant.value(c).as_dense(c))
        {
            let reshaped = Attr::new(c, AttrKind::Dense(Dense { ty: flat(c, dense.ty), ..dense.clone() }));
            smallvec![arith::Constant::build(c, reshaped)]
        } else if c.has(op, Traits::ELEMENTWISE) || c.is::<arith::Select>(op) || c.is::<ub::Poison>(op) {
            let (operands, types): (_, Types) =
                (c.flatten(c.operands(op)), c.result_types(op).iter().map(|&ty| flat(c, ty)).collect());
            let new = c.rebuild(op, &[&operands], &types);
            c.results(new).to_vec()
        } else {
            return Ok(false);
        };
        c.replace(op, &results);
        Ok(true)
    }
}

/// Whether the middle level has `op`, given that its vectors have one dimension.
fn is_kept(ir: &Body, op: Op) -> bool {
    let is_lane = |position: &[i64]| matches!(position, [(0..)]);
    ir.cast::<vector::Extract>(op).is_some_and(|op| is_lane(op.static_position(ir)))
        || ir.cast::<vector::Insert>(op).is_some_and(|op| is_lane(op.static_position(ir)))
        || ir.cast::<vector::Broadcast>(op).is_some_and(|op| ir.ty(op.source(ir)).as_vector(ir).is_none())
        || ir.is::<vector::FromElements>(op)
}

/// What stands for the only result of the `vector` op `op`.
fn lower(c: &mut Converter, op: Op) -> Option<Value> {
    let result = c.results(op).iter().next()?;
    let operands = Values::from_slice(c.operands(op));
    let ty = flat(c, c.ty(result));
    Some(if let Some(op) = c.cast(op) {
        extract(c, op)
    } else if let Some(op) = c.cast(op) {
        insert(c, op)
    } else if let Some(op) = c.cast(op) {
        shuffle(c, op)
    } else if let Some(op) = c.cast(op) {
        reduce(c, op)
    } else if let Some(op) = c.cast(op) {
        bitcast(c, op)
    } else if let Some(op) = c.cast::<vector::Broadcast>(op) {
        match lane_count(c, c.ty(operands[0])) {
            1 => {
                let scalar = lane(c, operands[0], 0);
                vector::Broadcast::build(c, scalar, ty)
            }
            _ => gather(c, result, |c, at| lane(c, operands[0], op.source_lane(c, at))),
        }
    } else if let Some(op) = c.cast::<vector::Transpose>(op) {
        gather(c, result, |c, at| lane(c, operands[0], op.source_lane(c, at)))
    } else if c.is::<vector::FromElements>(op) {
        vector::FromElements::build(c, &operands, ty)
    } else if c.is::<vector::ShapeCast>(op) {
        c.part(operands[0])
    } else if c.is::<vector::Step>(op) {
        let numbers = Attr::dense(c, ty, (0..lane_count(c, ty) as u64).map(|at| ApInt::from_u64(64, at)));
        arith::Constant::build(c, numbers)
    } else {
        c.cast::<vector::Fma>(op)?;
        let operands = c.flatten(&operands);
        math::Fma::build(c, operands[0], operands[1], operands[2])
    })
}

/// The parts of `vector` that `position` may name: the number of each, and the condition under which
/// it does unless the position is static. There is none if the position is poison.
fn candidates(c: &mut Converter, vector: Value, position: &[Extent]) -> Vec<(usize, Option<Value>)> {
    let mut parts: Vec<(usize, Option<Value>)> = vec![(0, None)];
    for (&at, size) in position.iter().zip(shape_of(c, vector).to_vec()) {
        let choices: Vec<_> = match at {
            Extent::Static(POISON_LANE) => Vec::new(),
            Extent::Static(at) => vec![(at, None)],
            Extent::Dynamic(value) => {
                (0..size).map(|at| (at, Some(c.cmpi(IntPredicate::Eq, value, at)))).collect()
            }
        };
        let pairs = parts.iter().flat_map(|&part| choices.iter().map(move |&choice| (part, choice)));
        let both = |((part, first), (at, second)): ((usize, Option<Value>), (i64, _))| {
            (part * size as usize + at as usize, first.into_iter().chain(second).reduce(|a, b| c.andi(a, b)))
        };
        parts = pairs.map(both).collect();
    }
    parts
}

fn extract(c: &mut Converter, op: vector::Extract) -> Value {
    let source = op.source(c);
    let result = op.result(c);
    let parts = candidates(c, source, &op.position(c));
    let length = lane_count(c, c.ty(result));
    gather(c, result, |c, at| {
        let chosen = parts.iter().fold(None, |other: Option<Value>, &(part, condition)| {
            let value = lane(c, source, part * length + at);
            Some(condition.zip(other).map_or(value, |(condition, other)| c.select(condition, value, other)))
        });
        chosen.unwrap_or_else(|| poison_lane(c, source))
    })
}

fn poison_lane(c: &mut Converter, vector: Value) -> Value {
    let ty = c.ty(vector).scalar(c);
    c.poison(ty)
}

fn insert(c: &mut Converter, op: vector::Insert) -> Value {
    let value = op.value(c);
    let dest = op.dest(c);
    let parts = candidates(c, dest, &op.position(c));
    let length = lane_count(c, c.ty(value));
    gather(c, dest, |c, at| {
        match parts.binary_search_by_key(&(at / length), |&(part, _)| part).map(|found| parts[found].1) {
            Err(_) => lane(c, dest, at),
            Ok(None) => lane(c, value, at % length),
            Ok(Some(condition)) => {
                let (new, old) = (lane(c, value, at % length), lane(c, dest, at));
                c.select(condition, new, old)
            }
        }
    })
}

fn shuffle(c: &mut Converter, op: vector::Shuffle) -> Value {
    let first = op.v1(c);
    let second = op.v2(c);
    let result = op.result(c);
    let row = lane_count(c, c.ty(result)) / op.mask(c).len();
    let split = lane_count(c, c.ty(first));
    gather(c, result, |c, at| {
        match usize::try_from(op.mask(c)[at / row]).map(|entry| entry * row + at % row) {
            Ok(from) if from < split => lane(c, first, from),
            Ok(from) => lane(c, second, from - split),
            Err(_) => poison_lane(c, first),
        }
    })
}

fn reduce(c: &mut Converter, op: vector::Reduction) -> Value {
    let source = op.vector(c);
    let kind = op.kind(c);
    let flags = FastMath::of(c, *op);
    let lanes: Vec<_> =
        op.acc(c).into_iter().chain((0..lane_count(c, c.ty(source))).map(|at| lane(c, source, at))).collect();
    let combine = |total, next| {
        let total = kind.combine(c, total, next);
        let step = c.defining_op(total).expect("a new op");
        flags.apply(c, step);
        total
    };
    lanes.into_iter().reduce(combine).expect("a lane")
}

/// Builds each new lane from the old ones that its bits overlap.
fn bitcast(c: &mut Converter, op: vector::BitCast) -> Value {
    let source = op.source(c);
    let result = op.result(c);
    let (from, to) = (c.ty(source).scalar(c), c.ty(result).scalar(c));
    let [old, new] = [from, to].map(|ty| ty.scalar_width().expect("a verified cast") as usize);
    let as_int = Type::int(new as u32);
    gather(c, result, |c, at| {
        let start = at * new;
        let mut bits = None;
        for from_lane in start / old..(start + new).div_ceil(old) {
            let mut piece = lane(c, source, from_lane);
            let position = from_lane * old;
            piece = if from.is_float() { c.bitcast(piece, Type::int(old as u32)) } else { piece };
            piece = if position < start { c.shrui(piece, (start - position) as i64) } else { piece };
            piece = c.zext(piece, as_int);
            piece = if position > start { c.shli(piece, (position - start) as i64) } else { piece };
            bits = Some(bits.map_or(piece, |bits: Value| c.ori(bits, piece)));
        }
        let bits = bits.unwrap_or_else(|| c.zero(as_int));
        if to.is_float() { c.bitcast(bits, to) } else { c.zext(bits, to) }
    })
}
