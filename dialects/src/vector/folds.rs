//! Folds that follow lanes to where they come from.

use kopt_ir::{ApInt, Attr, Body, Fold, Folded, Value};

use super::{
    BitCast, Broadcast, Extract, FromElements, Insert, POISON_LANE, ShapeCast, Shuffle, ToElements,
    Transpose, first_lane, shape_of,
};
use crate::ub;

/// Constants are not spelled out lane by lane above this length.
pub(super) const MAX_FOLDED_LANES: u64 = 256;

/// How many insertions a lane is followed through. Each extraction from a long chain would walk all of it.
pub(super) const MAX_INSERTIONS: usize = 64;

pub(super) fn lane_bits(ir: &Body, constant: Attr, lane: usize) -> Option<ApInt> {
    constant.splat_bits(ir).or_else(|| constant.as_dense(ir)?.element(ir, lane))
}

/// The constant scalar or vector `result` whose lanes `lane` gives.
pub(super) fn constant_of(
    ir: &Body,
    result: Value,
    mut lane: impl FnMut(usize) -> Option<ApInt>,
) -> Option<Folded> {
    let ty = ir.ty(result);
    let Some(vector) = ty.as_vector(ir) else { return Some(Attr::from_bits(ir, ty, lane(0)?).into()) };
    let count = ty.element_count(ir).filter(|&count| count <= MAX_FOLDED_LANES && vector.scalable == 0)?;
    Some(Attr::dense(ir, ty, (0..count as usize).map(lane).collect::<Option<Vec<_>>>()?).into())
}

/// The constant `result` that is filled with the same bits as `constant`, or is poison as that is.
pub(super) fn splat_of(ir: &Body, result: Value, constant: Attr) -> Option<Folded> {
    if ub::is_poison(ir, constant) {
        return Some(constant.into());
    }
    Some(Attr::splat(ir, ir.ty(result), constant.splat_bits(ir)?).into())
}

/// The scalar that is in `lane` of `vector`, if the ops that built the vector show it.
fn lane_source(ir: &Body, mut vector: Value, lane: usize) -> Option<Value> {
    for _ in 0..MAX_INSERTIONS {
        if let Some(built) = ir.def::<FromElements>(vector) {
            return Some(built.elements(ir)[lane]);
        }
        let Some(insert) = ir.def::<Insert>(vector) else { return repeated_scalar(ir, vector) };
        let value = Some(insert.value(ir)).filter(|&value| is_scalar(ir, value))?;
        if first_lane(shape_of(ir, vector), &insert.position(ir))? == lane {
            return Some(value);
        }
        vector = insert.dest(ir);
    }
    None
}

pub(super) fn is_scalar(ir: &Body, value: Value) -> bool {
    ir.ty(value).as_vector(ir).is_none()
}

pub(super) fn repeated_scalar(ir: &Body, vector: Value) -> Option<Value> {
    Some(ir.def::<Broadcast>(vector)?.source(ir)).filter(|&source| is_scalar(ir, source))
}

/// The first of `candidates` that has the type of `result`.
fn of_same_type(ir: &Body, result: Value, candidates: [Option<Value>; 2]) -> Option<Folded> {
    candidates.into_iter().flatten().find(|&value| ir.ty(value) == ir.ty(result)).map(Folded::from)
}

impl Fold for Extract {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        if self.static_position(ir).contains(&POISON_LANE) {
            return Some(ub::poison_attr(ir).into());
        }
        let source = self.source(ir);
        let result = self.result(ir);
        let position = self.position(ir);
        let first = first_lane(shape_of(ir, source), &position);
        if let Some(constant) = constants[0] {
            return splat_of(ir, result, constant)
                .or_else(|| constant_of(ir, result, |lane| lane_bits(ir, constant, first? + lane)));
        }
        let inserted = ir.def::<Insert>(source).filter(|insert| insert.position(ir) == position);
        let scalar = first.map_or_else(|| repeated_scalar(ir, source), |lane| lane_source(ir, source, lane));
        of_same_type(ir, result, [Some(source), inserted.map(|insert| insert.value(ir))])
            .or_else(|| of_same_type(ir, result, [scalar, None]))
    }
}

impl Fold for Insert {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        if self.static_position(ir).contains(&POISON_LANE) {
            return Some(ub::poison_attr(ir).into());
        }
        let value = self.value(ir);
        let result = self.result(ir);
        of_same_type(ir, result, [Some(value), None]).or_else(|| {
            let part = constants[0]?;
            let whole = constants[1]?;
            let first = first_lane(shape_of(ir, result), &self.position(ir))?;
            let lanes = first..first + ir.ty(value).element_count(ir).unwrap_or(1) as usize;
            constant_of(ir, result, |lane| {
                if lanes.contains(&lane) {
                    lane_bits(ir, part, lane - first)
                } else {
                    lane_bits(ir, whole, lane)
                }
            })
        })
    }
}

impl Fold for FromElements {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let elements = self.elements(ir);
        let result = self.result(ir);
        let source_of = |lane: usize| match ir.def::<ToElements>(elements[lane]) {
            Some(parts) => (parts.elements(ir).iter().nth(lane)? == elements[lane]).then(|| parts.source(ir)),
            None => {
                let read = ir.def::<Extract>(elements[lane])?;
                (first_lane(shape_of(ir, read.source(ir)), &read.position(ir))? == lane)
                    .then(|| read.source(ir))
            }
        };
        let whole =
            source_of(0).filter(|&whole| (1..elements.len()).all(|lane| source_of(lane) == Some(whole)));
        of_same_type(ir, result, [whole, None])
            .or_else(|| constant_of(ir, result, |lane| constants[lane]?.splat_bits(ir)))
    }
}

impl Fold for ToElements {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        (0..self.elements(ir).len()).map(|lane| lane_source(ir, self.source(ir), lane)).collect()
    }
}

impl Fold for Broadcast {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        of_same_type(ir, self.result(ir), [Some(self.source(ir)), None])
            .or_else(|| splat_of(ir, self.result(ir), constants[0]?))
    }
}

impl Fold for ShapeCast {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        let result = self.result(ir);
        of_same_type(ir, result, [Some(source), ir.def::<Self>(source).map(|first| first.source(ir))])
            .or_else(|| splat_of(ir, result, constants[0]?))
            .or_else(|| constant_of(ir, result, |lane| lane_bits(ir, constants[0]?, lane)))
    }
}

impl Fold for BitCast {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        let result = self.result(ir);
        of_same_type(ir, result, [Some(source), ir.def::<Self>(source).map(|first| first.source(ir))])
            .or_else(|| {
                let lane = constants[0]?.splat_bits(ir)?;
                let width = ir.ty(result).scalar(ir).scalar_width()?;
                let copies = width
                    .checked_div(lane.width())
                    .filter(|&copies| copies * lane.width() == width && width <= 128)?;
                let bits = (0..copies)
                    .fold(ApInt::zero(width), |bits, at| bits.or(&lane.zext(width).shl(at * lane.width())));
                Some(Attr::splat(ir, ir.ty(result), bits).into())
            })
    }
}

impl Fold for Transpose {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        of_same_type(ir, self.result(ir), [self.keeps_order(ir).then(|| self.source(ir)), None])
            .or_else(|| splat_of(ir, self.result(ir), constants[0]?))
    }
}

impl Fold for Shuffle {
    fn fold(self, ir: &Body, constants: &[Option<Attr>]) -> Option<Folded> {
        let mask = self.mask(ir);
        let result = self.result(ir);
        let split = *super::shape_of(ir, self.v1(ir)).first()?;
        let counts_from = |start: i64| mask.iter().copied().eq(start..start + mask.len() as i64);
        of_same_type(
            ir,
            result,
            [counts_from(0).then(|| self.v1(ir)), counts_from(split).then(|| self.v2(ir))],
        )
        .or_else(|| {
            // Constants are folded lane by lane, so only in one dimension.
            ir.ty(result).lanes(ir)?;
            let sides = [constants[0]?, constants[1]?];
            // A lane that is poison may be anything, such as the first one that is not.
            let Some(filler) = sides.iter().find_map(|&side| lane_bits(ir, side, 0)) else {
                return sides.iter().all(|&side| ub::is_poison(ir, side)).then(|| sides[0].into());
            };
            constant_of(ir, result, |lane| match mask[lane] {
                at if at < 0 || ub::is_poison(ir, sides[usize::from(at >= split)]) => Some(filler.clone()),
                at if at < split => lane_bits(ir, sides[0], at as usize),
                at => lane_bits(ir, sides[1], (at - split) as usize),
            })
        })
    }
}
