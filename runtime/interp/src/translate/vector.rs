//! The `vector` ops that move lanes. A vector of any rank is its lanes in row-major order.

use kopt_dialects::vector::{Broadcast, Transpose};
use kopt_ir::{ApInt, DYNAMIC, Op};

use super::{Translated, Translator, Unsupported};
use crate::code::Run;
use crate::integer::{IntOp, Relation};

const NO_SUCH_LANE: &str = "a lane that the vector does not have";

impl Translator<'_, '_> {
    pub(super) fn vector(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = self.runs(ir.operands(op))?;
        if name == "vector.to_elements" {
            (0..)
                .zip(ir.results(op).iter())
                .for_each(|(lane, result)| self.define(result, operands[0].lane(lane)));
            return Ok(());
        }
        let result = ir.results(op).iter().next().ok_or(Unsupported)?;
        let (lanes, width) = self.shape(ir.ty(result))?;
        let shape_of = |value| ir.ty(value).shape(ir).unwrap_or_default();
        let run = match name {
            "vector.from_elements" => self.out.gather(&operands),
            "vector.shape_cast" => operands[0],
            "vector.bitcast" => self.out.regroup(operands[0], width),
            "vector.step" => {
                let steps: Vec<_> = (0..lanes).map(|lane| self.out.number(width, lane.into())).collect();
                self.out.gather(&steps)
            }
            "vector.broadcast" | "vector.transpose" => {
                let source = |lane| match ir.cast::<Broadcast>(op) {
                    Some(broadcast) => broadcast.source_lane(ir, lane),
                    None => {
                        ir.cast::<Transpose>(op).map_or(lane, |transpose| transpose.source_lane(ir, lane))
                    }
                };
                let picked: Vec<_> =
                    (0..lanes as usize).map(|lane| operands[0].lane(source(lane) as u32)).collect();
                self.out.gather(&picked)
            }
            "vector.shuffle" => {
                let mask = self.integers(op, "mask")?;
                let both = self.out.gather(&operands);
                let row = lanes / mask.len().max(1) as u32;
                let pick = |&index: &i64| match u32::try_from(index) {
                    Ok(index) => slice(both, index, row),
                    Err(_) => self.out.poison(row, width, NO_SUCH_LANE),
                };
                let picked: Vec<_> = mask.iter().map(pick).collect();
                self.out.gather(&picked)
            }
            "vector.extract" => {
                let source = operands[0];
                match self.position(op, &operands[1..], shape_of(ir.operands(op)[0]))? {
                    Position::Fixed(index) => slice(source, index, lanes),
                    Position::Computed(position) => {
                        let none = self.out.poison(lanes, width, NO_SUCH_LANE);
                        (0..source.lanes / lanes).fold(none, |others, index| {
                            let here = self.out.compare_to(Relation::Equal, position, index.into());
                            self.out.select(here, slice(source, index, lanes), others)
                        })
                    }
                }
            }
            "vector.insert" => {
                let part = operands[0];
                let whole = operands[1];
                let position = self.position(op, &operands[2..], shape_of(result))?;
                let piece = |index| match position {
                    Position::Fixed(wanted) if wanted == index => part,
                    Position::Fixed(_) => slice(whole, index, part.lanes),
                    Position::Computed(position) => {
                        let here = self.out.compare_to(Relation::Equal, position, index.into());
                        self.out.select(here, part, slice(whole, index, part.lanes))
                    }
                };
                let pieces: Vec<_> = (0..lanes / part.lanes).map(piece).collect();
                let inserted = self.out.gather(&pieces);
                match position {
                    Position::Fixed(_) => inserted,
                    Position::Computed(position) => {
                        // A bad position spoils every lane, also one that no choice would change.
                        let spoiler = self.out.function(&[position], width, move |_| Ok(ApInt::zero(width)));
                        let spoil = |lane| self.out.int(IntOp::Xor, inserted.lane(lane), spoiler);
                        let spoiled: Vec<_> = (0..lanes).map(spoil).collect();
                        self.out.gather(&spoiled)
                    }
                }
            }
            "vector.reduction" => {
                let kind = self.keyword(op, "kind").ok_or(Unsupported)?;
                let format = self.format_if_float(ir.ty(result))?;
                let mut terms = operands
                    .get(1)
                    .copied()
                    .into_iter()
                    .chain((0..operands[0].lanes).map(|lane| operands[0].lane(lane)));
                let first = terms.next().ok_or(Unsupported)?;
                terms
                    .try_fold(first, |total, term| self.out.combine(kind, format, total, term))
                    .ok_or(Unsupported)?
            }
            _ => return self.computation(op),
        };
        self.define(result, run);
        Ok(())
    }

    /// Which of the equal parts of a vector of `shape` the position of `op` names.
    fn position(&mut self, op: Op, dynamic: &[Run], shape: &[i64]) -> Result<Position, Unsupported> {
        let fixed = self.integers(op, "static_position")?;
        if fixed.iter().all(|&index| index >= 0) {
            return Ok(Position::Fixed(
                fixed.iter().zip(shape).fold(0, |flat, (index, size)| flat * size + index) as u32,
            ));
        }
        let mut flat = self.out.number(64, 0);
        let mut dynamic = dynamic.iter();
        for (&index, &size) in fixed.iter().zip(shape) {
            let index = if index == DYNAMIC {
                *dynamic.next().ok_or(Unsupported)?
            } else {
                self.out.number(64, index)
            };
            let scaled = self.out.int_by(IntOp::Mul, flat, size);
            let sum = self.out.int(IntOp::Add, scaled, index);
            let inside = self.out.compare_to(Relation::Less { signed: false }, index, size);
            flat = self.out.poison_unless(inside, sum, NO_SUCH_LANE);
        }
        Ok(Position::Computed(flat))
    }
}

#[derive(Clone, Copy)]
enum Position {
    Fixed(u32),
    Computed(Run),
}

/// Part `index` of `whole`, cut into parts of `lanes`.
pub(super) fn slice(whole: Run, index: u32, lanes: u32) -> Run {
    Run { lanes, ..whole.lane(index * lanes) }
}
