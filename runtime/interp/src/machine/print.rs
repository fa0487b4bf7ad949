//! `printf`, whose strings are read from the kernel's memory, and the messages of exceptions.

use kopt_abi::{message, printf};

use super::execute::SLOW;
use super::report::{Fault, Outcome, fault};
use super::{Running, WorkItem};
use crate::cell::Cell;
use crate::code::{Formatted, Mode, Print, Regs, Stop};

impl Running<'_, '_> {
    pub(super) fn print(&mut self, print: &Print, cells: &[Cell], item: &mut WorkItem) -> Outcome {
        let values: Vec<_> = print.arguments.iter().map(|&register| cells[register as usize]).collect();
        let mut arguments = Arguments { running: self, values: values.into_iter(), item, outcome: Ok(()) };
        let mut text = Vec::new();
        let complete = printf::render(&print.format, &mut arguments, &mut text);
        arguments.outcome?;
        if complete.is_none() {
            return fault("`printf` has fewer arguments than its format needs");
        }
        self.charge(SLOW + 16 * text.len() as u64);
        self.clock.changes += 1;
        self.machine.output.extend(text);
        Ok(())
    }
}

pub(super) fn throw_formatted(Formatted { kind, format, words }: &Formatted, cells: &[Cell]) -> Outcome {
    let words: Vec<_> = words.iter().map(|&register| cells[register as usize].bits).collect();
    let message = message::render(format, &words).unwrap_or_else(|| format.clone());
    Err(Fault::Stop(Stop::Throw { kind: kind.clone(), message }).into())
}

struct Arguments<'r, 'm, 'a> {
    running: &'r mut Running<'m, 'a>,
    values: std::vec::IntoIter<Cell>,
    item: &'r mut WorkItem,
    outcome: Outcome,
}

impl Arguments<'_, '_, '_> {
    /// The bytes from `address` up to a zero, or `limit` of them.
    fn read_string(&mut self, mut address: Cell, limit: usize) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        let mut byte = [Cell::default()];
        while text.len() < limit {
            self.running.load(&mut byte, Regs::scalar(0, 8), address, 1, Mode::Plain, self.item)?;
            match self.running.defined(byte[0], "is printed", self.item.place)? {
                0 => break,
                byte => text.push(byte as u8),
            }
            address.bits += 1;
        }
        Ok(text)
    }
}

impl printf::Arguments for Arguments<'_, '_, '_> {
    fn word(&mut self) -> Option<u64> {
        let word = self.running.defined(self.values.next()?, "is printed", self.item.place);
        word.map_err(|fault| self.outcome = Err(fault)).ok()
    }

    fn string(&mut self, limit: usize) -> Option<Vec<u8>> {
        let address = self.values.next()?;
        self.read_string(address, limit).map_err(|fault| self.outcome = Err(fault)).ok()
    }
}
