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
        let mut operands: Numbers =
            inputs.iter().map(|&regs| gather(cells, regs, |cell| cell.bits)).collect();
        let results = semantics(&operands);
        let worst = |all: &[Regs]| {
            all.iter()
                .flat_map(|regs| regs.words())
                .map(|(word, _)| cells[word])
                .fold(Cell::default(), Cell::worse)
        };
        let source = worst(inputs);
        // Which bits of the results are undefined, and which poison, if that is less than all of them.
        let mut undefined = None;
        let mut poison = None;
        if source.undefined != 0 && results.is_ok() {
            match *spread {
                _ if source.is_poison() && outputs.len() == 1 => {}
                Spread::Moved(moved) if worst(&inputs[moved..]).undefined == 0 => {
                    let mut follow = |part: fn(&Cell) -> u64| {
                        (0..moved).for_each(|index| operands[index] = gather(cells, inputs[index], part));
                        semantics(&operands).ok()
                    };
                    undefined = follow(|cell| cell.undefined);
                    poison = follow(|cell| if cell.is_poison() { cell.undefined } else { 0 });
                }
                Spread::Upward => {
                    let any = inputs
                        .iter()
                        .map(|&regs| gather(cells, regs, |cell| cell.undefined))
                        .reduce(|a, b| a.or(&b));
                    undefined = any.map(|any| smallvec::smallvec![any.or(&any.neg())]);
                }
                _ => {}
            }
        }
        // Beside a lane that is poison there may be one that is only undefined.
        let mut words = inputs.iter().flat_map(|regs| regs.words()).map(|(word, _)| cells[word]);
        let milder = match poison {
            Some(_) => words.find(|cell| cell.undefined != 0 && !cell.is_poison()).unwrap_or_default(),
            None => source,
        };
        for (index, &regs) in outputs.iter().enumerate() {
            let source =
                if poison.as_ref().is_some_and(|poison| poison[index].is_zero()) { milder } else { source };
            for ((word, width), shift) in regs.words().zip((0..).step_by(64)) {
                let piece = |numbers: &Numbers| numbers[index].lshr(shift).low_u64();
                let mut cell = Cell::known(results.as_ref().map_or(0, piece));
                match &results {
                    Err(why @ Undefined::Unknown(_)) => self.spoil(&mut cell, width, why, place)?,
                    _ if source.undefined != 0 => {
                        cell = Cell::derived(
                            cell.bits,
                            undefined.as_ref().map_or(mask(width), piece),
                            width,
                            source,
                        )
                    }
                    Err(why) => self.spoil(&mut cell, width, why, place)?,
                    Ok(_) => {}
                }
                cells[word] = cell;
            }
        }
        Ok(())
    }
}

/// One `part` of each register of the scalar `regs`, as a number.
fn gather(cells: &[Cell], regs: Regs, part: fn(&Cell) -> u64) -> ApInt {
    let bytes: smallvec::SmallVec<[u8; 16]> =
        regs.words().flat_map(|(word, _)| part(&cells[word]).to_le_bytes()).collect();
    ApInt::from_le_bytes(regs.width, &bytes)
}
