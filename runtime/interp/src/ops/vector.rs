//! The `vector` dialect. A vector of any rank is its lanes in row-major order.

use kopt_dialects::arith::IntBinary::{AddI, MulI, XOrI};
use kopt_dialects::arith::IntPredicate::{Eq, Ult};
use kopt_dialects::atomic::RmwKind;
use kopt_dialects::memref::Extent;
use kopt_dialects::vector::{
    BitCast, Broadcast, CombiningKind, Extract, Fma, FromElements, Insert, Load, Reduction, ShapeCast,
    Shuffle, Step, Store, ToElements, Transpose, TypeCast, shape_of,
};
use kopt_ir::{ApInt, Body, Type, Value, attach};

use super::Table;
use super::atomic::combine;
use crate::{Interpret, Regs, Translated, Translator, Unsupported};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Load, Store, Fma, Reduction, Step, FromElements, ToElements, ShapeCast, BitCast);
    attach!(to, Broadcast, Transpose, Shuffle, Extract, Insert, TypeCast);
}

const NO_SUCH_LANE: &str = "a lane that the vector does not have";

impl Interpret for Load {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.load_elements(self.base(ir), self.indices(ir), self.result(ir), self.alignment(ir))
    }
}

impl Interpret for Store {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.store_elements(self.base(ir), self.indices(ir), self.value(ir), self.alignment(ir))
    }
}

impl Interpret for TypeCast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        if !self.keeps_places(ir) {
            return Err(Unsupported);
        }
        let address = t.view(self.memref(ir))?.address;
        t.define_dense(self.result(ir), address, &[])
    }
}

impl Interpret for Fma {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let format = t.format(self.result(ir))?;
        t.lanewise(|t, operands| Ok([t.fma(format, operands)]))
    }
}

impl Interpret for Reduction {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let vector = t.regs(self.vector(ir))?;
        let start = self.acc(ir).map(|acc| t.regs(acc)).transpose()?;
        let mut terms = start.into_iter().chain((0..vector.lanes).map(|lane| vector.lane(lane)));
        let first = terms.next().ok_or(Unsupported)?;
        let ty = ir.ty(self.result(ir));
        let total = terms.try_fold(first, |total, term| reduce(t, self.kind(ir), ty, total, term))?;
        t.define(self.result(ir), total);
        Ok(())
    }
}

/// One step of a reduction of scalars or vectors of the type `ty`.
pub(super) fn reduce(
    t: &mut Translator,
    kind: CombiningKind,
    ty: Type,
    total: Regs,
    term: Regs,
) -> Translated<Regs> {
    let is_float = ty.scalar(t.ir).is_float();
    let kind = match kind {
        CombiningKind::Add if is_float => RmwKind::AddF,
        CombiningKind::Mul if is_float => RmwKind::MulF,
        CombiningKind::Add => RmwKind::Add,
        CombiningKind::Mul => RmwKind::Mul,
        CombiningKind::And => RmwKind::And,
        CombiningKind::Or => RmwKind::Or,
        CombiningKind::Xor => RmwKind::Xor,
        CombiningKind::MinUI => RmwKind::MinU,
        CombiningKind::MinSI => RmwKind::MinS,
        CombiningKind::MaxUI => RmwKind::MaxU,
        CombiningKind::MaxSI => RmwKind::MaxS,
        CombiningKind::MinNumF => RmwKind::MinNumF,
        CombiningKind::MaxNumF => RmwKind::MaxNumF,
        CombiningKind::MinimumF => RmwKind::MinimumF,
        CombiningKind::MaximumF => RmwKind::MaximumF,
    };
    combine(t, kind, ty, total, term)
}

/// Defines each lane of `result` as what `lane` gives for its number.
fn define_lanes(
    t: &mut Translator,
    result: Value,
    mut lane: impl FnMut(&mut Translator, u32) -> Regs,
) -> Translated {
    let (count, _) = t.shape(t.ir.ty(result))?;
    let lanes: Vec<_> = (0..count).map(|index| lane(t, index)).collect();
    let all = t.gather(&lanes);
    t.define(result, all);
    Ok(())
}

impl Interpret for Step {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let (_, width) = t.shape(ir.ty(self.result(ir)))?;
        define_lanes(t, self.result(ir), |t, lane| t.number(width, lane.into()))
    }
}

impl Interpret for FromElements {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let elements = t.all_regs(self.elements(ir))?;
        define_lanes(t, self.result(ir), |_, lane| elements[lane as usize])
    }
}

impl Interpret for ToElements {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.regs(self.source(ir))?;
        (0..).zip(self.elements(ir).iter()).for_each(|(lane, element)| t.define(element, source.lane(lane)));
        Ok(())
    }
}

impl Interpret for ShapeCast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.regs(self.source(ir))?;
        t.define(self.result(ir), source);
        Ok(())
    }
}

impl Interpret for BitCast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.regs(self.source(ir))?;
        let (_, width) = t.shape(ir.ty(self.result(ir)))?;
        let result = t.regroup(source, width);
        t.define(self.result(ir), result);
        Ok(())
    }
}

impl Interpret for Broadcast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.regs(self.source(ir))?;
        define_lanes(t, self.result(ir), |_, lane| source.lane(self.source_lane(ir, lane as usize) as u32))
    }
}

impl Interpret for Transpose {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.regs(self.source(ir))?;
        define_lanes(t, self.result(ir), |_, lane| source.lane(self.source_lane(ir, lane as usize) as u32))
    }
}

impl Interpret for Shuffle {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let first = t.regs(self.v1(ir))?;
        let second = t.regs(self.v2(ir))?;
        let mask = self.mask(ir);
        let (lanes, width) = t.shape(ir.ty(self.result(ir)))?;
        let row = lanes / mask.len().max(1) as u32;
        define_lanes(t, self.result(ir), |t, lane| {
            let Ok(picked) = u32::try_from(mask[(lane / row) as usize]) else {
                return t.poison(1, width, NO_SUCH_LANE);
            };
            let source = picked * row + lane % row;
            if source < first.lanes { first.lane(source) } else { second.lane(source - first.lanes) }
        })
    }
}

impl Interpret for Extract {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.regs(self.source(ir))?;
        let (lanes, width) = t.shape(ir.ty(self.result(ir)))?;
        let part = match position(t, &self.position(ir), shape_of(ir, self.source(ir)))? {
            Position::Fixed(index) => source.part(index, lanes),
            Position::Computed(position) => {
                let none = t.poison(lanes, width, NO_SUCH_LANE);
                (0..source.lanes / lanes).fold(none, |others, index| {
                    let is_here = t.compare_to(Eq, position, index.into());
                    t.select(is_here, source.part(index, lanes), others)
                })
            }
        };
        t.define(self.result(ir), part);
        Ok(())
    }
}

impl Interpret for Insert {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let part = t.regs(self.value(ir))?;
        let whole = t.regs(self.dest(ir))?;
        match position(t, &self.position(ir), shape_of(ir, self.dest(ir)))? {
            Position::Fixed(index) => define_lanes(t, self.result(ir), |_, lane| {
                if lane / part.lanes == index { part.lane(lane % part.lanes) } else { whole.lane(lane) }
            }),
            Position::Computed(position) => {
                // A bad position spoils every lane, also one that no choice would change.
                let spoiler = t.apply(&[position], whole.width, move |_| Ok(ApInt::zero(whole.width)));
                define_lanes(t, self.result(ir), |t, lane| {
                    let is_here = t.compare_to(Eq, position, (lane / part.lanes).into());
                    let chosen = t.select(is_here, part.lane(lane % part.lanes), whole.lane(lane));
                    t.int(XOrI, chosen, spoiler)
                })
            }
        }
    }
}

/// Which of the equal parts of a vector is meant.
enum Position {
    Fixed(u32),
    Computed(Regs),
}

fn position(t: &mut Translator, indices: &[Extent], shape: &[i64]) -> Translated<Position> {
    let fixed = indices.iter().zip(shape).try_fold(0, |flat, (index, size)| match *index {
        Extent::Static(index @ 0..) => Some(flat * size + index),
        _ => None,
    });
    if let Some(flat) = fixed {
        return Ok(Position::Fixed(flat as u32));
    }
    let mut flat = t.number(64, 0);
    for (index, &size) in t.extents(indices)?.into_iter().zip(shape) {
        let scaled = t.int_by(MulI, flat, size);
        let sum = t.int(AddI, scaled, index);
        let is_inside = t.compare_to(Ult, index, size);
        flat = t.poison_unless(is_inside, sum, NO_SUCH_LANE);
    }
    Ok(Position::Computed(flat))
}
