//! What `canonicalize` does to `vector` ops: it reads lanes where they were made, and joins ops in a row.

use kopt_ir::{Body, Builder, Canonicalize, DYNAMIC, Op, Rewrite, Value, Values};

use super::folds::{MAX_FOLDED_LANES, MAX_INSERTIONS, is_scalar, repeated_scalar};
use super::{
    BitCast, Broadcast, Extract, FromElements, Insert, Reduction, ShapeCast, Shuffle, Transpose, coordinates,
    first_lane, shape_of,
};
use crate::memref::{Extent, Extents};

/// The number of lanes of `value`, unless that depends on the machine or `value` is a scalar.
fn fixed_lanes(ir: &Body, value: Value) -> Option<u64> {
    ir.ty(value).as_vector(ir).filter(|vector| vector.scalable == 0).and(ir.ty(value).element_count(ir))
}

/// `position` in `vector` as numbers and operands, with its constants within bounds made static.
fn split_position(ir: &Body, vector: Value, position: &[Extent]) -> (Vec<i64>, Values) {
    let mut values = Values::new();
    let number = |(at, &size): (&Extent, &i64)| match *at {
        Extent::Static(at) => at,
        Extent::Dynamic(value) => {
            ir.const_i64(value).filter(|at| (0..size).contains(at)).unwrap_or_else(|| {
                values.push(value);
                DYNAMIC
            })
        }
    };
    (position.iter().zip(shape_of(ir, vector)).map(number).collect(), values)
}

impl Canonicalize for Extract {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, nearer_source) || b.apply(self, part_of_broadcast) || b.apply(self, part_of_elements)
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
    if let Some(broadcast) = ir.cast::<Broadcast>(op) {
        let source = broadcast.source(ir);
        let from = shape_of(ir, broadcast.source(ir));
        let own = position.get(rank - from.len()..).filter(|_| fixed_lanes(ir, source).is_some())?;
        let at = own.iter().zip(from).map(|(&at, &size)| if size == 1 { Extent::Static(0) } else { at });
        return (from[own.len()..] == shape_of(ir, vector)[position.len()..]).then(|| (source, at.collect()));
    }
    if ir.is::<Insert>(op) {
        return before_insertions(ir, vector, position);
    }
    let lane = first_lane(shape_of(ir, vector), position).filter(|_| position.len() == rank)?;
    let (source, lane) = match ir.cast::<Shuffle>(op) {
        Some(shuffle) => {
            let picked = usize::try_from(*shuffle.mask(ir).get(lane)?).ok()?;
            let split = ir.ty(shuffle.v1(ir)).lanes(ir)?;
            if picked < split { (shuffle.v1(ir), picked) } else { (shuffle.v2(ir), picked - split) }
        }
        None => (ir.cast::<ShapeCast>(op)?.source(ir), lane),
    };
    let at = coordinates(shape_of(ir, source), lane).into_iter().map(|at| Extent::Static(at as i64));
    fixed_lanes(ir, source).map(|_| (source, at.collect()))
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
fn by_broadcast(op: Op, source: Value) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let repeated = Broadcast::build(b, source, b.ty(b.result(op)));
        b.replace(op, &[repeated]);
    }
}

/// A part that holds all of what was repeated is a smaller broadcast.
fn part_of_broadcast(op: Extract, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = ir.def::<Broadcast>(op.source(ir))?.source(ir);
    let part = op.result(ir);
    (!is_scalar(ir, part) && shape_of(ir, source).len() <= shape_of(ir, part).len())
        .then(|| by_broadcast(*op, source))
}

fn by_elements(op: Op, elements: Vec<Value>) -> impl Rewrite + use<> {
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
        b.apply(self, constant_position) || b.apply(self, overwritten) || b.apply(self, every_lane_inserted)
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
    for link in std::iter::successors(Some(op), earlier).take(lanes.len()) {
        let value = Some(link.value(ir)).filter(|&value| is_scalar(ir, value))?;
        lanes[first_lane(shape_of(ir, result), &link.position(ir))?].get_or_insert(value);
    }
    Some(by_elements(*op, lanes.into_iter().collect::<Option<_>>()?))
}

impl Canonicalize for FromElements {
    /// One value in all lanes is a broadcast.
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let (&first, rest) = op.elements(ir).split_first()?;
            rest.iter().all(|&lane| lane == first).then(|| by_broadcast(*op, first))
        })
    }
}

/// Two broadcasts, shape casts or bit casts in a row are one.
fn same_op_before(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let is_alike = |&first: &Op| first != op && std::ptr::eq(ir.op_def(first), ir.op_def(op));
    let source = ir.operands(ir.defining_op(ir.operands(op)[0]).filter(is_alike)?)[0];
    Some(move |b: &mut Builder| b.set_operand(op, 0, source))
}

/// Moving the lanes of vectors that hold one scalar throughout changes nothing but the shape.
fn repeated_operands(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let scalar = repeated_scalar(ir, ir.operands(op)[0])?;
    ir.operands(op)
        .iter()
        .all(|&other| repeated_scalar(ir, other) == Some(scalar))
        .then(|| by_broadcast(op, scalar))
}

impl Canonicalize for Broadcast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, same_op_before)
    }
}

impl Canonicalize for BitCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, same_op_before)
    }
}

impl Canonicalize for ShapeCast {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, same_op_before) || b.apply(*self, repeated_operands)
    }
}

impl Canonicalize for Shuffle {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, repeated_operands)
    }
}

impl Canonicalize for Transpose {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, two_transpositions) || b.apply(*self, repeated_operands)
    }
}

fn two_transpositions(op: Transpose, ir: &Body) -> Option<impl Rewrite + use<>> {
    let first = ir.def::<Transpose>(op.source(ir)).filter(|&first| first != op)?;
    let order: Vec<_> = op.permutation(ir).iter().map(|&dim| first.permutation(ir)[dim as usize]).collect();
    let source = first.source(ir);
    Some(move |b: &mut Builder| {
        op.set_permutation(b, &order);
        b.set_operand(*op, 0, source);
    })
}

impl Canonicalize for Reduction {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, one_lane)
    }
}

fn one_lane(op: Reduction, ir: &Body) -> Option<impl Rewrite + use<>> {
    let vector = op.vector(ir);
    (fixed_lanes(ir, vector)? == 1).then_some(move |b: &mut Builder| {
        let position = vec![0; shape_of(b, vector).len()];
        let mut total = Extract::build(b, vector, &[], &position, b.ty(op.result(b)));
        if let Some(acc) = op.acc(b) {
            total = op.kind(b).combine(b, total, acc);
            let combined = b.defining_op(total).expect("a new op");
            op.fastmath(b).apply(b, combined);
        }
        b.replace(op, &[total]);
    })
}
