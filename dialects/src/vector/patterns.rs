//! What `canonicalize` does to the ops on single lanes and parts: it reads them where they were made.

use kopt_ir::{Body, Builder, Canonicalize, DYNAMIC, Op, Point, Rewrite, Shape, Type, Value, Values};

use super::folds::{MAX_FOLDED_LANES, MAX_INSERTIONS, is_scalar};
use super::reductions::{squeeze, with_mask};
use super::shape::{can_broadcast, dims_of};
use super::shape_patterns::{by_mask, mask_sizes, repeated_operands};
use super::slice_patterns::before_slices;
use super::{
    Broadcast, Extract, ExtractStridedSlice, FromElements, Insert, InsertStridedSlice, POISON_LANE,
    Reduction, ShapeCast, Shuffle, Step, ToElements, Transpose, coordinates, first_lane, fixed_lanes,
    shape_of,
};
use crate::Build;
use crate::arith::{self, IntPredicate};
use crate::memref::{Extent, Extents};

/// `position` in `vector` as numbers and operands, with its constants within bounds made static.
fn split_position(ir: &Body, vector: Value, position: &[Extent]) -> (Vec<i64>, Values) {
    let mut values = Values::new();
    let number = |(at, &size): (&Extent, &i64)| match *at {
        Extent::Static(at) => at,
        Extent::Dynamic(value) => {
            ir.const_i64(value).filter(|at| (POISON_LANE..size).contains(at)).unwrap_or_else(|| {
                values.push(value);
                DYNAMIC
            })
        }
    };
    (position.iter().zip(shape_of(ir, vector)).map(number).collect(), values)
}

impl Canonicalize for Extract {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, nearer_source)
            || b.apply(self, part_of_broadcast)
            || b.apply(self, part_of_elements)
            || b.apply(self, part_of_mask)
            || b.apply(self, whole_of_cast)
    }
}

/// Reads the same lanes from the vector that they come from, or at least at a more static position.
fn nearer_source(op: Extract, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = op.source(ir);
    let position = op.position(ir);
    let (nearer, position) = origin(ir, source, &position).unwrap_or((source, position));
    let (numbers, values) = split_position(ir, nearer, &position);
    (nearer != source || values.len() < op.dynamic_position(ir).len()).then_some(move |b: &mut Builder| {
        op.set_static_position(b, &numbers);
        b.set_operand(*op, 0, nearer);
        b.set_operand_group(*op, 1, &values);
    })
}

/// The operand of the op that made `vector` which holds the part at `position`, and its position there.
fn origin(ir: &Body, vector: Value, position: &[Extent]) -> Option<(Value, Extents)> {
    let op = ir.defining_op(vector)?;
    let rank = shape_of(ir, vector).len();
    if let Some(outer) = ir.cast::<Extract>(op) {
        return Some((
            outer.source(ir),
            outer.position(ir).into_iter().chain(position.iter().copied()).collect(),
        ));
    }
    let part = &shape_of(ir, vector)[position.len()..];
    if let Some(source) = repeated(ir, vector) {
        let from = shape_of(ir, source);
        let own = position.get(rank - from.len()..)?;
        let at = own.iter().zip(from).map(|(&at, &size)| if size == 1 { Extent::Static(0) } else { at });
        return (fixed_lanes(ir, source).is_some() && from[own.len()..] == *part)
            .then(|| (source, at.collect()));
    }
    if ir.is::<Insert>(op) {
        return before_insertions(ir, vector, position);
    }
    if let Some(transpose) = ir.cast::<Transpose>(op) {
        let (moved, kept) = transpose.permutation(ir).split_at(position.len());
        let mut at = Extents::from_slice(position);
        if !kept.iter().copied().eq(position.len() as i64..rank as i64) {
            return None;
        }
        moved.iter().zip(position).for_each(|(&dim, &coordinate)| at[dim as usize] = coordinate);
        return Some((transpose.source(ir), at));
    }
    fixed_lanes(ir, vector)?;
    let lane = first_lane(shape_of(ir, vector), position)?;
    let (source, start): (_, Shape) = if ir.is::<InsertStridedSlice>(op) {
        let start: Shape = coordinates(shape_of(ir, vector), lane).into_iter().map(|at| at as i64).collect();
        let sizes: Shape = position.iter().map(|_| 1).chain(part.iter().copied()).collect();
        before_slices(ir, vector, &start, &sizes)
    } else {
        let (source, lane) = if let Some(slice) = ir.cast::<ExtractStridedSlice>(op) {
            (slice.source(ir), slice.source_lane(ir, lane))
        } else if let Some(shuffle) = ir.cast::<Shuffle>(op) {
            let split = ir.ty(shuffle.v1(ir)).lanes(ir)?;
            let picked = usize::try_from(*shuffle.mask(ir).get(lane)?).ok()?;
            if picked < split { (shuffle.v1(ir), picked) } else { (shuffle.v2(ir), picked - split) }
        } else {
            (ir.cast::<ShapeCast>(op)?.source(ir), lane)
        };
        (source, coordinates(shape_of(ir, source), lane).into_iter().map(|at| at as i64).collect())
    };
    let leading = shape_of(ir, source).strip_suffix(part)?.len();
    (!position.is_empty() || rank == 0)
        .then(|| (source, start[..leading].iter().copied().map(Extent::Static).collect()))
}

/// What `vector` repeats, if a broadcast has made it, or a cast that only adds leading dimensions.
fn repeated(ir: &Body, vector: Value) -> Option<Value> {
    match ir.def::<ShapeCast>(vector) {
        Some(cast) => dims_of(ir, vector).ends_with(&dims_of(ir, cast.source(ir))).then(|| cast.source(ir)),
        None => Some(ir.def::<Broadcast>(vector)?.source(ir)),
    }
}

/// [`origin`] for a chain of insertions, all at once: one link at a time would cost its square.
fn before_insertions(ir: &Body, mut vector: Value, position: &[Extent]) -> Option<(Value, Extents)> {
    let is_apart =
        |pair: (&Extent, &Extent)| matches!(pair, (Extent::Static(a), Extent::Static(b)) if a != b);
    for _ in 0..MAX_INSERTIONS {
        let Some(insert) = ir.def::<Insert>(vector) else { return Some((vector, position.into())) };
        let place = insert.position(ir);
        if !place.iter().zip(position).any(is_apart) {
            return Some(match position.strip_prefix(&*place) {
                Some(rest) if !is_scalar(ir, insert.value(ir)) => (insert.value(ir), rest.into()),
                _ => (vector, position.into()),
            });
        }
        vector = insert.dest(ir);
    }
    None
}

/// Replaces `op` by `source`, repeated to fill its result.
pub(super) fn by_broadcast(op: Op, source: Value) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let repeated = Broadcast::build(b, source, b.ty(b.result(op)));
        b.replace(op, &[repeated]);
    }
}

/// A part that holds all of what was repeated is a smaller broadcast.
fn part_of_broadcast(op: Extract, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = repeated(ir, op.source(ir))?;
    let part = op.result(ir);
    (!is_scalar(ir, part) && can_broadcast(&dims_of(ir, source), &dims_of(ir, part)))
        .then(|| by_broadcast(*op, source))
}

/// A part that has all lanes of a shape cast is another cast.
fn whole_of_cast(op: Extract, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<ShapeCast>(op.source(ir))?.source(ir);
    (fixed_lanes(ir, source)? == fixed_lanes(ir, op.result(ir))?).then(|| by_shape_cast(*op, source))
}

/// A part of a mask is the mask of its other sizes if it is known to lie inside, and is empty if outside.
fn part_of_mask(op: Extract, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut sizes = mask_sizes(ir, op.source(ir))?;
    let position = op.position(ir);
    let is_inside = |((at, size), (length, is_scalable)): ((&Extent, &Extent), (i64, bool))| match *at {
        Extent::Static(at) => Some(at < size.known(ir)?),
        Extent::Dynamic(_) => (size.known(ir)? >= length && !is_scalable).then_some(true),
    };
    let known: Vec<_> = position.iter().zip(&sizes).zip(dims_of(ir, op.source(ir))).map(is_inside).collect();
    let is_empty =
        known.contains(&Some(false)) || sizes.iter().any(|size| matches!(size.known(ir), Some(..=0)));
    (!position.is_empty() && (is_empty || !known.contains(&None))).then_some(move |b: &mut Builder| {
        if is_empty || is_scalar(b, op.result(b)) {
            let constant = b.int(b.ty(op.result(b)), i64::from(!is_empty));
            return b.replace(op, &[constant]);
        }
        by_mask(*op, sizes.split_off(position.len()))(b);
    })
}

/// Replaces `op` by the lanes of `source`, which has as many as its result.
pub(super) fn by_shape_cast(op: Op, source: Value) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let cast = ShapeCast::build(b, source, b.ty(b.result(op)));
        b.replace(op, &[cast]);
    }
}

pub(super) fn by_elements(op: Op, elements: Vec<Value>) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let built = FromElements::build(b, &elements, b.ty(b.result(op)));
        b.replace(op, &[built]);
    }
}

fn part_of_elements(op: Extract, ir: &Body) -> Option<impl Rewrite + use<>> {
    let elements = ir.def::<FromElements>(op.source(ir))?.elements(ir);
    let first = first_lane(shape_of(ir, op.source(ir)), &op.position(ir))?;
    let count = fixed_lanes(ir, op.result(ir)).filter(|&count| count <= MAX_FOLDED_LANES)?;
    Some(by_elements(*op, elements[first..][..count as usize].to_vec()))
}

impl Canonicalize for Insert {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, constant_position)
            || b.apply(self, overwritten)
            || b.apply(self, whole_inserted)
            || b.apply(*self, repeated_operands)
            || b.apply(self, every_lane_inserted)
    }
}

fn constant_position(op: Insert, ir: &Body) -> Option<impl Rewrite + use<>> {
    let given = Some(op.dynamic_position(ir).len()).filter(|&given| given > 0)?;
    let (numbers, values) = split_position(ir, op.dest(ir), &op.position(ir));
    (values.len() < given).then_some(move |b: &mut Builder| {
        op.set_static_position(b, &numbers);
        b.set_operand_group(*op, 2, &values);
    })
}

/// The insertion just before, at the same place, does not show.
fn overwritten(op: Insert, ir: &Body) -> Option<impl Rewrite + use<>> {
    let earlier = ir
        .def::<Insert>(op.dest(ir))
        .filter(|&earlier| earlier != op && earlier.position(ir) == op.position(ir))?;
    let dest = earlier.dest(ir);
    Some(move |b: &mut Builder| b.set_operand(*op, 1, dest))
}

/// The end of a chain that inserts a scalar into each lane, and whose other links have no other use.
fn every_lane_inserted(op: Insert, ir: &Body) -> Option<impl Rewrite + use<>> {
    let result = op.result(ir);
    let goes_on =
        ir.users(result).any(|user| ir.cast::<Insert>(user).is_some_and(|next| next.dest(ir) == result));
    let count = fixed_lanes(ir, result).filter(|&count| count <= MAX_FOLDED_LANES && !goes_on)?;
    let earlier =
        |link: &Insert| ir.def::<Insert>(link.dest(ir)).filter(|_| ir.single_use(link.dest(ir)).is_some());
    let mut lanes = vec![None; count as usize];
    let mut parts = Vec::new();
    for link in std::iter::successors(Some(op), earlier).take(lanes.len()) {
        let first = first_lane(shape_of(ir, result), &link.position(ir))?;
        let length = fixed_lanes(ir, link.value(ir)).unwrap_or(1) as usize;
        for (inner, lane) in lanes[first..][..length].iter_mut().enumerate() {
            lane.get_or_insert((parts.len(), inner));
        }
        parts.push(link.value(ir));
        if !lanes.contains(&None) {
            break;
        }
    }
    let lanes: Vec<_> = lanes.into_iter().collect::<Option<_>>()?;
    Some(move |b: &mut Builder| {
        let split = |&part: &Value| if is_scalar(b, part) { vec![part] } else { ToElements::of(b, part) };
        let mut parts: Vec<_> = parts.iter().rev().map(split).collect();
        parts.reverse();
        by_elements(*op, lanes.into_iter().map(|(part, inner)| parts[part][inner]).collect())(b);
    })
}

/// A vector that fills the whole of another is that in another shape.
fn whole_inserted(op: Insert, ir: &Body) -> Option<impl Rewrite + use<>> {
    (fixed_lanes(ir, op.value(ir))? == fixed_lanes(ir, op.dest(ir))?).then(|| by_broadcast(*op, op.value(ir)))
}

impl Canonicalize for FromElements {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, one_element) || b.apply(self, consecutive_lanes)
    }
}

/// One value in all lanes is a broadcast.
fn one_element(op: FromElements, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (&first, rest) = op.elements(ir).split_first()?;
    rest.iter().all(|&lane| lane == first).then(|| by_broadcast(*op, first))
}

/// All lanes of a part of another vector, in their order, are that part.
fn consecutive_lanes(op: FromElements, ir: &Body) -> Option<impl Rewrite + use<>> {
    let elements = op.elements(ir);
    let source = ir.def::<Extract>(*elements.first()?)?.source(ir);
    let shape = shape_of(ir, source);
    fixed_lanes(ir, source)?;
    let lane_of = |element| {
        let read = ir.def::<Extract>(element)?;
        if read.source(ir) == source { first_lane(shape, &read.position(ir)) } else { None }
    };
    let first = lane_of(elements[0])?;
    let leading =
        (0..shape.len()).rfind(|&dim| shape[dim..].iter().product::<i64>() == elements.len() as i64)?;
    let is_part = first.is_multiple_of(elements.len())
        && (first..).zip(elements).all(|(lane, &element)| lane_of(element) == Some(lane));
    let position: Shape = coordinates(shape, first)[..leading].iter().map(|&at| at as i64).collect();
    is_part.then_some(move |b: &mut Builder| {
        let part = Extract::at(b, source, &position);
        by_shape_cast(*op, part)(b);
    })
}

impl Canonicalize for Reduction {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, one_lane)
    }
}

fn one_lane(op: Reduction, ir: &Body) -> Option<impl Rewrite + use<>> {
    let vector = op.vector(ir);
    let (whole, mask) = with_mask(ir, *op);
    (fixed_lanes(ir, vector)? == 1).then_some(move |b: &mut Builder| {
        b.point = Point::Before(whole);
        let ty = b.ty(op.result(b));
        let mask = mask.map(|mask| squeeze(b, mask, Type::I1));
        let mut total = squeeze(b, vector, ty);
        if let Some(acc) = op.acc(b) {
            total = op.kind(b).combine(b, total, acc);
            let combined = b.defining_op(total).expect("a new op");
            op.fastmath(b).apply(b, combined);
        }
        if let Some(mask) = mask {
            let otherwise = op.acc(b).unwrap_or_else(|| op.kind(b).build_identity(b, ty));
            total = b.select(mask, total, otherwise);
        }
        b.replace(whole, &[total]);
    })
}

impl Canonicalize for Step {
    /// All lanes compare alike with a number that lies above them.
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let last = fixed_lanes(ir, op.result(ir))? - 1;
            let (test, answer) = ir.users(op.result(ir)).find_map(|user| {
                let test = ir.cast::<arith::CmpI>(user)?;
                let (other, predicate) = match test.lhs(ir) == op.result(ir) {
                    true => (test.rhs(ir), test.predicate(ir)),
                    false => (test.lhs(ir), test.predicate(ir).swapped()),
                };
                let limit = ir.constant(other)?.splat_bits(ir)?.to_u64()?;
                let answer = match predicate {
                    IntPredicate::Ult | IntPredicate::Ne if last < limit => true,
                    IntPredicate::Uge | IntPredicate::Eq if last < limit => false,
                    IntPredicate::Ule if last <= limit => true,
                    IntPredicate::Ugt if last <= limit => false,
                    _ => return None,
                };
                Some((test, answer))
            })?;
            Some(move |b: &mut Builder| {
                let constant = b.int(b.ty(test.result(b)), answer.into());
                b.replace(test, &[constant]);
            })
        })
    }
}
