//! Calls and returns, and the memory that a work-item allocates.

use super::execute::SLOW;
use super::report::{Fault, Outcome, fault};
use super::{Frame, Machine, Place, Running, WorkItem, Workgroup};
use crate::cell::Cell;
use crate::code::{Call, Callee, Inst, Memory, Reg, Stop};

/// The most bytes of stack slots and registers that a work-item may hold.
const MAX_STACK_BYTES: u64 = 64 << 20;
/// What a stack slot or a call costs besides its contents.
const STACK_OVERHEAD: u64 = 64;

impl Machine<'_, '_> {
    /// The results of a `function` that only computes, under the sanitizer; or why it has none.
    pub(crate) fn call(self, function: u32, arguments: &[Cell]) -> Result<Vec<Cell>, String> {
        let code = self.code;
        let function = &code.functions[function as usize];
        let mut item = WorkItem {
            place: Place { calls: 0, pc: function.entry },
            cells: arguments.to_vec(),
            registers: 0..function.registers as usize,
            ..WorkItem::default()
        };
        item.cells.resize(item.registers.end, Cell::default());
        let step_limit = self.options.step_limit;
        let outcome = Running::new(self, step_limit).take_turn(&mut item, &Workgroup::default());
        match (outcome.map_err(|fault| *fault), &code.insts[item.place.pc as usize]) {
            (Ok(_), Inst::Return(results)) => {
                Ok(results.iter().map(|&result| item.cells[result as usize]).collect())
            }
            (Err(Fault::Plain(why, _) | Fault::Stop(Stop::Fault(why) | Stop::Unsupported(why))), _) => {
                Err(why)
            }
            (Err(Fault::Undefined(_, usage)), _) => Err(format!("poison {usage}")),
            _ => Err("it does more than compute".to_owned()),
        }
    }
}

impl Running<'_, '_> {
    pub(super) fn call(&mut self, call: &Call, item: &mut WorkItem, cells: &mut Vec<Cell>) -> Outcome {
        let caller = item.registers.clone();
        let index = match call.callee {
            Callee::Function(index) => index,
            Callee::Pointer(register) => {
                let address =
                    self.defined(cells[caller.start + register as usize], "is called", item.place)?;
                match self.machine.memory.find(address).map(|(allocation, offset)| (allocation.kind, offset))
                {
                    Some((Memory::Function(index), 0))
                        if (index as usize) < self.machine.code.functions.len() =>
                    {
                        index
                    }
                    _ => return fault(format!("call through a pointer to no function ({address:#x})")),
                }
            }
        };
        let function = &self.machine.code.functions[index as usize];
        if function.arguments as usize != call.arguments.len() {
            return fault(format!("call of `{}` with other arguments than it takes", function.name));
        }
        item.registers = caller.end..caller.end + function.registers as usize;
        item.frames.push(Frame {
            call: item.place,
            registers: caller.clone(),
            stack_slots: item.stack_slots.len(),
        });
        check_stack(item, 0)?;
        cells.resize(cells.len().max(item.registers.end), Cell::default());
        for (to, &from) in (caller.end..).zip(&call.arguments) {
            cells[to] = cells[caller.start + from as usize];
        }
        let calls = self.machine.tables.calls.insert_full(item.place).0 as u32 + 1;
        item.place = Place { calls, pc: function.entry };
        Ok(())
    }

    pub(super) fn return_from_call(
        &mut self,
        values: &[Reg],
        item: &mut WorkItem,
        cells: &mut [Cell],
    ) -> Outcome {
        let frame = item.frames.pop().expect("the caller has checked that there is a frame");
        let Inst::Call(call) = &self.machine.code.insts[frame.call.pc as usize] else {
            unreachable!("a frame is made by a call")
        };
        if values.len() != call.results.len() {
            return fault("return of other results than the call expects");
        }
        for (&to, &from) in call.results.iter().zip(values) {
            cells[frame.registers.start + to as usize] = cells[item.registers.start + from as usize];
        }
        self.free_stack(item, frame.stack_slots);
        item.registers = frame.registers;
        item.place = Place { pc: frame.call.pc + 1, ..frame.call };
        Ok(())
    }

    pub(super) fn free_stack(&mut self, item: &mut WorkItem, kept: usize) {
        for (address, size) in item.stack_slots.drain(kept.min(item.stack_slots.len())..) {
            self.machine.memory.free(address);
            item.stack_bytes -= size;
        }
    }

    pub(super) fn allocate(
        &mut self,
        size: Cell,
        kind: Memory,
        label: u32,
        item: &mut WorkItem,
    ) -> Outcome<u64> {
        let size = self.defined(size, "is the size of an allocation", item.place)?;
        if kind == Memory::Stack {
            check_stack(item, size)?;
        }
        let address = self.allocate_uninitialized(0, size, kind, label, item.view.item)?;
        if kind == Memory::Stack {
            item.stack_slots.push((address, size));
            item.stack_bytes += size;
        } else {
            self.clock.changes += 1;
        }
        Ok(address)
    }

    /// The bytes from `address` to the end of the heap object that starts there, or that was aligned to there.
    pub(super) fn usable_size(&mut self, address: Cell, place: Place) -> Outcome<u64> {
        let address = self.defined(address, "is freed", place)?;
        let size = self.machine.memory.find(address).and_then(|(allocation, offset)| {
            let (before, object) = allocation.bytes.split_at_checked(usize::try_from(offset).ok()?)?;
            let is_start = offset == 0 || before.ends_with(&[0, offset].map(i64::to_le_bytes).concat());
            (allocation.is_live && allocation.kind == Memory::Heap && is_start).then_some(object.len() as u64)
        });
        size.map_or_else(|| fault("what is freed is not the start of a live heap allocation"), Ok)
    }

    pub(super) fn free_object(&mut self, address: Cell, place: Place) -> Outcome {
        let number = self.defined(address, "is freed", place)?;
        let is_on_stack = self.machine.memory.find(number).is_some_and(|(it, _)| it.kind == Memory::Stack);
        if number != 0 && !is_on_stack {
            self.usable_size(address, place)?;
            self.machine.memory.free(number);
        }
        Ok(())
    }

    /// `shift` is that of [`AddressSpace::allocate_at`](super::AddressSpace::allocate_at).
    pub(super) fn allocate_uninitialized(
        &mut self,
        shift: u64,
        size: u64,
        kind: Memory,
        label: u32,
        owner: u32,
    ) -> Outcome<u64> {
        let memory = &mut *self.machine.memory;
        let track = self.detector.is_some();
        let address = memory.allocate_at(shift, size, kind, label, owner);
        let Some(address) = address.filter(|&address| memory.forget(address, track).is_some()) else {
            return fault(format!(
                "the interpreter has no memory left for {} of {size} bytes",
                self.machine.code.label(label)
            ));
        };
        self.charge(SLOW + size / 16);
        Ok(address)
    }
}

fn check_stack(item: &WorkItem, more: u64) -> Outcome {
    let overhead = (item.frames.len() + item.stack_slots.len()) as u64 * STACK_OVERHEAD;
    let used = item.stack_bytes + overhead + 8 * item.registers.end as u64;
    if used.saturating_add(more) > MAX_STACK_BYTES {
        let calls = item.frames.len();
        return fault(format!(
            "stack overflow: more than {MAX_STACK_BYTES} bytes, at a depth of {calls} calls"
        ));
    }
    Ok(())
}
