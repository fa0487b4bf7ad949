//! Computing on numbers of any width, and the results that are undefined.

use kopt_ir::ApInt;

use super::execute::SLOW;
use super::report::{Fault, Outcome, fault};
use super::{Place, Running};
use crate::cell::Cell;
use crate::code::{Evaluation, Numbers, Regs, Spread, Stop, Undefined};
use crate::integer::mask;

impl Running<'_, '_> {
    /// Makes `cell` poison, or faults, as `undefined` says. Its bits stay, as hardware would leave them.
    #[cold]
    pub(super) fn spoil(
        &mut self,
        cell: &mut Cell,
        width: u8,
        undefined: &Undefined,
        place: Place,
    ) -> Outcome {
        match undefined {
            Undefined::Poison(why) => {
                *cell = Cell { bits: cell.bits, ..self.machine.tables.poison(width, why, place) }
            }
            Undefined::Fault(what) => return fault(*what),
            Undefined::Unknown(what) => return Err(Box::new(Fault::Stop(Stop::Unsupported(what.clone())))),
        }
        Ok(())
    }

    pub(super) fn evaluate(
        &mut self,
        evaluation: &Evaluation<'_>,
        cells: &mut [Cell],
        place: Place,
    ) -> Outcome {
        let Evaluation { inputs, outputs, spread, semantics } = evaluation;
        self.charge((SLOW / 2).max((inputs.len() + outputs.len()) as u64));
        let gather = |regs: Regs, part: fn(&Cell) -> u64| {
            let bytes: smallvec::SmallVec<[u8; 16]> =
                regs.words().flat_map(|(word, _)| part(&cells[word]).to_le_bytes()).collect();
            ApInt::from_le_bytes(regs.width, &bytes)
        };
        let first_undefined = |all: &[Regs]| {
            all.iter()
                .flat_map(|&regs| regs.words())
                .map(|(word, _)| cells[word])
                .find(|cell| cell.undefined != 0)
        };
        let mut operands: Numbers = inputs.iter().map(|&regs| gather(regs, |cell| cell.bits)).collect();
        let results = semantics(&operands);
        let tainted = first_undefined(inputs);
        let undefined_bits = |regs| gather(regs, |cell| cell.undefined);
        let masks = match *spread {
            _ if tainted.is_none() || results.is_err() => None,
            Spread::Moved(moved) if first_undefined(&inputs[moved..]).is_none() => {
                (0..moved).for_each(|index| operands[index] = undefined_bits(inputs[index]));
                semantics(&operands).ok()
            }
            Spread::Upward => {
                let any = inputs.iter().map(|&regs| undefined_bits(regs)).reduce(|a, b| a.or(&b));
                any.map(|any| smallvec::smallvec![any.or(&any.neg())])
            }
            _ => None,
        };
        for (index, &regs) in outputs.iter().enumerate() {
            for ((word, width), shift) in regs.words().zip((0..).step_by(64)) {
                let piece = |numbers: &Numbers| numbers[index].lshr(shift).low_u64();
                let mut cell = Cell::known(results.as_ref().map_or(0, piece));
                match (tainted, &results) {
                    (None, Ok(_)) => {}
                    (None, Err(undefined)) | (_, Err(undefined @ Undefined::Unknown(_))) => {
                        self.spoil(&mut cell, width, undefined, place)?
                    }
                    (Some(source), _) => {
                        (cell.undefined, cell.origin) =
                            (masks.as_ref().map_or(mask(width), piece), source.origin)
                    }
                }
                cells[word] = cell;
            }
        }
        Ok(())
    }
}
