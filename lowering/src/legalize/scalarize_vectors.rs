//! The pass `scalarize-vectors`.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::target::{self, Feature, Target};
use kopt_dialects::{Build, math, mem, ub, vector};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::{Conversion, Converter};
use kopt_ir::{Attr, Body, Builder, Context, DYNAMIC, Op, Result, Traits, Type, Types, Value, Values, pass};

use super::driver::{convert_function, find_type, rebuild_with, refuse, split_param_attrs, types_of};
use super::emit::{Emit, is_native_width, one};

/// The most lanes that a vector may have.
const MAX_LANES: usize = 4096;

/// Replaces each vector by its lanes: in arithmetic, block arguments, calls and parameters. Where the target has
/// `vector-memory`, aligned loads and stores stay wide, with `vector.extract` and `vector.from_elements` beside them.
///
/// It expects vectors of one dimension, as `lower-vectors` leaves them, with at most 4,096 lanes.
#[pass("scalarize-vectors", on = Bodies)]
pub struct ScalarizeVectors {}

impl Pass for ScalarizeVectors {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use vector::*;
        kopt_ir::ops![Extract, Insert, FromElements, Broadcast, BitCast, Fma].to_vec()
    }

    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !ir.has(ir.root(), Traits::FUNCTION) || find_type(ir, |ty| ty.as_vector(ir).is_some()).is_none() {
            return Ok(());
        }
        scalarize(ir, &Target::of(ir, cx)?, |_| true)
    }
}

/// Splits the vectors of the function `ir` whose lanes have a type that `splits` picks.
pub(super) fn scalarize(ir: &mut Body, target: &Target, splits: fn(Type) -> bool) -> Result<()> {
    let is_illegal = |ty: Type| {
        ty.as_vector(ir).is_some()
            && splits(ty.scalar(ir))
            && ty.lanes(ir).is_none_or(|lanes| lanes > MAX_LANES)
    };
    if let Some((op, ty)) = find_type(ir, is_illegal) {
        let reason =
            format!("'{}' is not a vector of one dimension and at most {MAX_LANES} lanes", ty.display(ir));
        return Err(refuse(ir, op, target, reason));
    }
    convert_function(ir, &mut Lanes { has_wide_accesses: target.has(Feature::VectorMemory), splits })
}

struct Lanes {
    has_wide_accesses: bool,
    splits: fn(Type) -> bool,
}

impl Conversion for Lanes {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        let lanes = ty.lanes(cx)?;
        let lane = ty.scalar(cx);
        (self.splits)(lane).then(|| Types::from_elem(lane, lanes))
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        if c.has(op, Traits::TERMINATOR) || types_of(c, op).all(|ty| self.convert_type(c, ty).is_none()) {
            return Ok(false);
        }
        let is_lanewise = c.has(op, Traits::ELEMENTWISE) || c.is::<arith::Select>(op);
        let results = if is_lanewise || c.is::<ub::Poison>(op) || c.is::<mem::Undef>(op) {
            self.lanewise(c, op)
        } else if c.is::<target::Intrinsic>(op) || c.is::<target::Asm>(op) {
            self.on_whole_vectors(c, op)
        } else if let Some(store) = c.cast::<mem::Store>(op) {
            self.store(c, store);
            Vec::new()
        } else if let Some(lanes) = self.rearrange(c, op) {
            vec![lanes]
        } else {
            return Ok(false);
        };
        let types = c.result_types(op);
        // A result of a type that stays whole is put together again.
        let whole =
            |(lanes, ty): (Values, Type)| match ty.lanes(c).is_some() && self.convert_type(c, ty).is_none() {
                true => one(vector::FromElements::build(c, &lanes, ty)),
                false => lanes,
            };
        let results: Vec<Values> = results.into_iter().zip(types).map(whole).collect();
        c.replace_parts(op, &results.iter().map(|lanes| &lanes[..]).collect::<Vec<_>>());
        Ok(true)
    }

    fn convert_arg_attrs(
        &self,
        ir: &Body,
        _: usize,
        _: Type,
        attrs: Option<Attr>,
        parts: &[Type],
    ) -> Vec<Option<Attr>> {
        split_param_attrs(ir, attrs, parts)
    }
}

impl Lanes {
    /// The lanes of `value`; a scalar is its own only lane.
    fn lanes_of(&self, c: &mut Converter, value: Value) -> Values {
        let ty = c.ty(value);
        if ty.lanes(c).is_some() && self.convert_type(c, ty).is_none() {
            c.lanes(value)
        } else {
            c.parts(value)
        }
    }

    /// Does `op` once for each lane. A scalar operand serves every lane.
    fn lanewise(&self, c: &mut Converter, op: Op) -> Vec<Values> {
        let count = types_of(c, op).find_map(|ty| ty.lanes(c)).unwrap_or(0);
        let args: Vec<Values> =
            Values::from_slice(c.operands(op)).into_iter().map(|arg| self.lanes_of(c, arg)).collect();
        let types: Types = c.result_types(op).iter().map(|ty| ty.scalar(c)).collect();
        let mut results = vec![Values::new(); types.len()];
        for lane in 0..count {
            let args: Values = args.iter().map(|lanes| lanes[lane % lanes.len()]).collect();
            let values = match c.is::<vector::Fma>(op) {
                true => one(math::Fma::build(c, args[0], args[1], args[2])),
                false => rebuild_with(c, op, &args, &types),
            };
            results.iter_mut().zip(values).for_each(|(lanes, value)| lanes.push(value));
        }
        results
    }

    /// Does `op`, whose types the target dictates, with its vectors put together again.
    fn on_whole_vectors(&self, c: &mut Converter, op: Op) -> Vec<Values> {
        let old_args = Values::from_slice(c.operands(op));
        let types = c.result_types(op);
        let whole = |arg: Value| match (c.ty(arg), c.parts(arg)) {
            (ty, lanes) if self.convert_type(c, ty).is_some() => vector::FromElements::build(c, &lanes, ty),
            _ => arg,
        };
        let args: Values = old_args.into_iter().map(whole).collect();
        let results = rebuild_with(c, op, &args, &types);
        results
            .into_iter()
            .map(|result| if c.ty(result).lanes(c).is_some() { c.lanes(result) } else { one(result) })
            .collect()
    }

    /// The lanes of the one result of an op that makes, picks or moves lanes.
    fn rearrange(&self, c: &mut Converter, op: Op) -> Option<Values> {
        let ty = *c.result_types(op).first()?;
        let count = ty.lanes(c).unwrap_or(1);
        let lane_type = ty.scalar(c);
        let args = Values::from_slice(c.operands(op));
        if let Some(constant) = c.cast::<arith::Constant>(op) {
            let dense = constant.value(c).as_dense(c)?;
            let lanes: Vec<_> = (0..count).map(|lane| dense.element(c, lane)).collect::<Option<_>>()?;
            Some(lanes.into_iter().map(|bits| c.bits(lane_type, bits)).collect())
        } else if let Some(load) = c.cast::<mem::Load>(op) {
            Some(self.load(c, load))
        } else if c.is::<vector::FromElements>(op) {
            Some(args)
        } else if c.is::<vector::Broadcast>(op) {
            Some(c.parts(args[0]).into_iter().cycle().take(count).collect())
        } else if let Some(extract) = c.cast::<vector::Extract>(op) {
            let lanes = c.parts(args[0]);
            let position = extract.static_position(c).first().copied();
            Some(
                position.map_or(lanes.clone(), |position| {
                    one(pick_lane(c, &lanes, position, args.get(1).copied()))
                }),
            )
        } else if let Some(insert) = c.cast::<vector::Insert>(op) {
            let lanes = c.parts(args[1]);
            let position = insert.static_position(c).first().copied();
            Some(position.map_or(c.parts(args[0]), |position| {
                replace_lane(c, lanes, args[0], position, args.get(2).copied())
            }))
        } else if c.is::<vector::BitCast>(op) {
            let lanes = self.lanes_of(c, args[0]);
            Some(reinterpret(c, &lanes, lane_type, count))
        } else {
            None
        }
    }

    /// The first lane, the byte offset and the number of lanes of each access that covers a vector in memory.
    fn accesses(&self, cx: &Context, ty: Type, align: u64) -> Vec<(usize, u64, usize)> {
        let total = ty.lanes(cx).unwrap_or(0);
        let lane = ty.scalar(cx);
        let size = mem::size_of(cx, lane).unwrap_or(0);
        let may_be_wide =
            self.has_wide_accesses && lane != Type::INDEX && lane.scalar_width().is_some_and(is_native_width);
        let mut first = 0;
        let mut accesses = Vec::new();
        while first < total {
            let offset = first as u64 * size;
            let fits = |&count: &usize| {
                first + count <= total && count as u64 * size <= mem::align_at(align, offset).min(16)
            };
            let count = [4, 2].into_iter().find(fits).filter(|_| may_be_wide).unwrap_or(1);
            accesses.push((first, offset, count));
            first += count;
        }
        accesses
    }

    fn load(&self, b: &mut Builder, load: mem::Load) -> Values {
        let ty = b.ty(load.result(b));
        let lane = ty.scalar(b);
        let mut lanes = Values::new();
        for (_, offset, count) in self.accesses(b, ty, load.align(b)) {
            let piece =
                b.load_piece(load, offset, if count == 1 { lane } else { Type::vector(b, count, lane) });
            lanes.extend(if count == 1 { one(piece) } else { b.lanes(piece) });
        }
        lanes
    }

    fn store(&self, c: &mut Converter, store: mem::Store) {
        let ty = c.ty(store.value(c));
        let lanes = c.parts(store.value(c));
        for (first, offset, count) in self.accesses(c, ty, store.align(c)) {
            let piece_type = Type::vector(c, count, ty.scalar(c));
            let piece = if count == 1 {
                lanes[first]
            } else {
                vector::FromElements::build(c, &lanes[first..first + count], piece_type)
            };
            c.store_piece(store, offset, piece);
        }
    }
}

/// The lane at `position`, or else at `index`. One that does not exist is poison.
fn pick_lane(b: &mut Builder, lanes: &[Value], position: i64, index: Option<Value>) -> Value {
    let Some(index) = index.filter(|_| position == DYNAMIC) else {
        return lanes.get(position as usize).copied().unwrap_or_else(|| b.poison(b.ty(lanes[0])));
    };
    (1..lanes.len()).fold(lanes[0], |picked, lane| {
        let is_wanted = b.cmpi(IntPredicate::Eq, index, lane as i64);
        b.select(is_wanted, lanes[lane], picked)
    })
}

/// `lanes` with `value` at `position`, or else at `index`.
fn replace_lane(b: &mut Builder, lanes: Values, value: Value, position: i64, index: Option<Value>) -> Values {
    let replace = |(old, lane): (Value, i64)| match index {
        Some(index) => {
            let is_wanted = b.cmpi(IntPredicate::Eq, index, lane);
            b.select(is_wanted, value, old)
        }
        None if lane == position => value,
        None => old,
    };
    lanes.into_iter().zip(0..).map(replace).collect()
}

/// The same bits as `count` lanes of type `ty`. It takes the fewest lanes at a time that make whole new ones.
fn reinterpret(b: &mut Builder, lanes: &[Value], ty: Type, count: usize) -> Values {
    let group = (1..=lanes.len()).find(|group| (group * count).is_multiple_of(lanes.len())).unwrap_or(1);
    let made = group * count / lanes.len();
    let width = ty.scalar_width().unwrap_or(0);
    let mut results = Values::new();
    for group in lanes.chunks(group) {
        let pieces: Values = group.iter().map(|&lane| b.to_bits(lane)).collect();
        let whole = b.concatenate(&pieces, Type::int(width * made as u32));
        for lane in 0..made as u64 {
            let bits = b.field(whole, lane * u64::from(width), Type::int(width));
            results.push(b.bits_as(bits, ty));
        }
    }
    results
}
