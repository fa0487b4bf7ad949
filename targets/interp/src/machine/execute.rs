//! One turn of one work-item: the loop over instructions.

use kopt_ir::ApInt;
use kopt_launch::printf;

use super::access::Accessor;
use super::order::View;
use super::report::{Fault, Outcome, fault};
use super::{Frame, Place, Running, Status, WorkItem, Workgroup};
use crate::code::{
    Builtin, Call, Callee, Evaluation, Inst, Memory, Mode, Numbers, Reg, Run, Stop, Undefined,
};
use crate::float::OUT_OF_RANGE;
use crate::integer::{Cell, mask};

/// A work-item that has made this many atomic reads in one turn may be spinning, so it gives way.
const ATOMIC_READS_PER_TURN: u32 = 1024;
/// The most bytes of stack slots and registers that a work-item may hold.
const MAX_STACK_BYTES: u64 = 64 << 20;
/// What a stack slot or a call costs besides its contents.
const STACK_OVERHEAD: u64 = 64;

/// The steps that a slow instruction counts for, so that the step limit bounds time and memory alike.
pub(super) const SLOW: u64 = 64;

impl Running<'_, '_> {
    pub(super) fn charge(&mut self, steps: u64) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Runs `item` until it waits, gives way or finishes. After a fault, its place is that of the fault.
    pub(super) fn take_turn(&mut self, item: &mut WorkItem, group: &Workgroup) -> Outcome<Status> {
        let mut cells = std::mem::take(&mut item.cells);
        let mut atomic_reads = 0;
        let status = loop {
            self.charge(SLOW / 4);
            let registers = &mut cells[item.registers.clone()];
            match self.run_in_call(item, group, registers, &mut atomic_reads)? {
                Inst::Call(call) => self.call(call, item, &mut cells)?,
                Inst::Return(values) if !item.frames.is_empty() => {
                    self.return_from_call(values, item, &mut cells)?
                }
                Inst::Return(_) => {
                    self.free_stack(item, 0);
                    break Status::Finished;
                }
                Inst::Meet { .. } => break Status::Waiting,
                _ => break Status::Ready,
            }
        };
        item.cells = cells;
        Ok(status)
    }

    fn call(&mut self, call: &Call, item: &mut WorkItem, cells: &mut Vec<Cell>) -> Outcome {
        let caller = item.registers.clone();
        let index = match call.callee {
            Callee::Function(index) => index,
            Callee::Pointer(register) => {
                let address = self.defined(cells[caller.start + register as usize], "is called")?;
                match self.machine.memory.find(address).map(|(allocation, offset)| (allocation.kind, offset))
                {
                    Some((Memory::Function(index), 0)) => index,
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

    fn return_from_call(&mut self, values: &[Reg], item: &mut WorkItem, cells: &mut [Cell]) -> Outcome {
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

    fn free_stack(&mut self, item: &mut WorkItem, kept: usize) {
        for (address, size) in item.stack_slots.drain(kept.min(item.stack_slots.len())..) {
            self.machine.memory.free(address);
            item.stack_bytes -= size;
        }
    }

    fn allocate(&mut self, size: Cell, kind: Memory, label: u32, item: &mut WorkItem) -> Outcome<u64> {
        let size = self.defined(size, "is the size of an allocation")?;
        if kind == Memory::Stack {
            check_stack(item, size)?;
        }
        let address = self.allocate_uninitialized(size, kind, label, item.view.item)?;
        if kind == Memory::Stack {
            item.stack_slots.push((address, size));
            item.stack_bytes += size;
        }
        Ok(address)
    }

    pub(super) fn allocate_uninitialized(
        &mut self,
        size: u64,
        kind: Memory,
        label: u32,
        owner: u32,
    ) -> Outcome<u64> {
        let Some(address) = self.machine.memory.allocate(size, kind, label, owner) else {
            return fault(format!(
                "the interpreter has no memory left for {} of {size} bytes",
                self.machine.label(label)
            ));
        };
        self.charge(SLOW + size / 16);
        if let Some((allocation, _)) = self.machine.memory.find(address) {
            allocation.forget(self.detector.is_some());
        }
        Ok(address)
    }

    fn builtin(&self, which: Builtin, item: &WorkItem, group: &Workgroup) -> u64 {
        let machine = &self.machine;
        u64::from(match which {
            Builtin::WorkItemId(dim) => item.id[usize::from(dim)],
            Builtin::WorkgroupId(dim) => group.id[usize::from(dim)],
            Builtin::WorkgroupSize(dim) => machine.block[usize::from(dim)],
            Builtin::GridSize(dim) => machine.grid[usize::from(dim)],
            Builtin::LinearId => item.linear_id,
            Builtin::WorkgroupItems => machine.block.iter().product(),
            Builtin::SubgroupSize => machine.options.subgroup_size,
            Builtin::DynamicWorkgroupBytes => return machine.shared_bytes,
        })
    }

    /// Makes `cell` poison, or faults, as `undefined` says. Its bits stay, as hardware would leave them.
    #[cold]
    fn spoil(&mut self, cell: &mut Cell, width: u8, undefined: &Undefined, place: Place) -> Outcome {
        match undefined {
            Undefined::Poison(why) => {
                *cell = Cell { bits: cell.bits, ..self.machine.tables.poison(width, why, place) }
            }
            Undefined::Fault(what) => return fault(*what),
            Undefined::Unknown(what) => return Err(Box::new(Fault::Stop(Stop::Unsupported(what.clone())))),
        }
        Ok(())
    }

    fn evaluate(&mut self, evaluation: &Evaluation<'_>, cells: &mut [Cell], place: Place) -> Outcome {
        self.charge(SLOW / 2);
        let Evaluation { inputs, outputs, moved, semantics } = evaluation;
        let gather = |run: Run, part: fn(&Cell) -> u64| {
            let bytes: smallvec::SmallVec<[u8; 16]> =
                run.words().flat_map(|(word, _)| part(&cells[word]).to_le_bytes()).collect();
            ApInt::from_le_bytes(run.width, &bytes)
        };
        let first_undefined = |runs: &[Run]| {
            runs.iter()
                .flat_map(|&run| run.words())
                .map(|(word, _)| cells[word])
                .find(|cell| cell.undefined != 0)
        };
        let mut operands: Numbers = inputs.iter().map(|&run| gather(run, |cell| cell.bits)).collect();
        let results = semantics(&operands);
        let tainted = first_undefined(inputs);
        let mut masks = None;
        if tainted.is_some() && first_undefined(&inputs[*moved..]).is_none() {
            (0..*moved).for_each(|index| operands[index] = gather(inputs[index], |cell| cell.undefined));
            masks = semantics(&operands).ok();
        }
        for (index, &run) in outputs.iter().enumerate() {
            for ((word, width), shift) in run.words().zip((0..).step_by(64)) {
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

impl<'m, 'a> Running<'m, 'a> {
    /// Runs instructions up to one that changes the call or ends the turn, and gives that one.
    fn run_in_call(
        &mut self,
        item: &mut WorkItem,
        group: &Workgroup,
        cells: &mut [Cell],
        atomic_reads: &mut u32,
    ) -> Outcome<&'m Inst<'a>> {
        macro_rules! cell {
            ($register:expr) => {
                cells[$register as usize]
            };
        }
        let insts = &self.machine.code.insts[..];
        let mut next = item.place.pc;
        loop {
            item.place.pc = next;
            let (place, inst) = (item.place, &insts[next as usize]);
            next += 1;
            if self.steps_left == 0 {
                let limit = self.machine.options.step_limit;
                return fault(format!(
                    "no workgroup finished within the step limit of {limit}: the loop may be endless, or else raise `--step-limit`"
                ));
            }
            self.steps_left -= 1;
            match *inst {
                Inst::Constant { to, bits } => cell!(to) = Cell::known(bits),
                Inst::Poison { to, width, why } => cell!(to) = self.machine.tables.poison(width, why, place),
                Inst::Move { to, from } => cell!(to) = cell!(from),
                Inst::Moves(ref pairs) => {
                    self.scratch.clear();
                    self.scratch.extend(pairs.iter().map(|&(_, from)| cell!(from)));
                    pairs.iter().zip(&self.scratch).for_each(|(&(to, _), &value)| cell!(to) = value);
                }
                Inst::Freeze { to, from } => cell!(to) = Cell::known(cell!(from).bits),
                Inst::Select { to, condition, yes, no } => {
                    cell!(to) = cell!(condition).select(cell!(yes), cell!(no))
                }
                Inst::Int { op, promises, width, to, a, b } => {
                    let (a, b) = (cell!(a), cell!(b));
                    if op.divides() {
                        self.defined(b, "is used as a divisor")?;
                    }
                    cell!(to) = op.apply(width, a, b);
                    if let Err(undefined) = op.check(promises, width, a.bits, b.bits, cell!(to).bits)
                        && (a.undefined | b.undefined == 0
                            || op.shifts() && b.undefined == 0 && b.bits >= width.into()
                            || op.divides() && b.bits == 0)
                    {
                        self.spoil(&mut cell!(to), width, &undefined, place)?;
                    }
                }
                Inst::Compare { relation, width, to, a, b } => {
                    cell!(to) = relation.apply(width, cell!(a), cell!(b))
                }
                Inst::Resize { signed, from_width, width, to, from } => {
                    cell!(to) = cell!(from).resized(signed, from_width, width)
                }
                Inst::Float { apply, format, to, a, b } => {
                    let (a, b) = (cell!(a), cell!(b));
                    cell!(to) = Cell::mixed(format.apply(apply, a.bits, b.bits), format.width(), a, b);
                }
                Inst::FloatCompare { outcomes, format, to, a, b } => {
                    let (a, b) = (cell!(a), cell!(b));
                    let outcome = format
                        .decode(a.bits)
                        .partial_cmp(&format.decode(b.bits))
                        .map_or(3, |order| order as i8 + 1);
                    cell!(to) = Cell::mixed(u64::from(outcomes >> outcome & 1), 1, a, b);
                }
                Inst::Fma { format, to, a, b, c } => {
                    let (a, b, c) = (cell!(a), cell!(b), cell!(c));
                    cell!(to) = Cell::mixed(
                        format.fma(a.bits, b.bits, c.bits),
                        format.width(),
                        Cell::mixed(0, 1, a, b),
                        c,
                    );
                }
                Inst::Convert { source, target, to, from } => {
                    let from = cell!(from);
                    cell!(to) = match source.convert(from.bits, target) {
                        None if from.undefined == 0 => {
                            self.machine.tables.poison(target.width(), OUT_OF_RANGE, place)
                        }
                        bits => Cell::mixed(bits.unwrap_or(0), target.width(), from, from),
                    };
                }
                Inst::Evaluate(ref evaluation) => self.evaluate(evaluation, cells, place)?,
                Inst::Builtin { to, which } => cell!(to) = Cell::known(self.builtin(which, item, group)),

                Inst::AddressOf { to, global } => cell!(to) = Cell::known(group.globals[global as usize]),
                Inst::Allocate { to, size, kind, label } => {
                    cell!(to) = Cell::known(self.allocate(cell!(size), kind, label, item)?)
                }
                Inst::Free { address } => {
                    let address = self.defined(cell!(address), "is freed")?;
                    match self.machine.memory.find(address) {
                        Some((allocation, 0)) if allocation.is_live && allocation.kind == Memory::Global => {
                            self.machine.memory.free(address)
                        }
                        _ if address == 0 => {}
                        _ => return fault("what is freed is not the start of a live heap allocation"),
                    }
                }
                Inst::SaveStack { to } => cell!(to) = Cell::known(item.stack_slots.len() as u64),
                Inst::RestoreStack { from } => self.free_stack(item, cell!(from).bits as usize),
                Inst::CheckIndex { index, size, address } => {
                    let (index, size) =
                        (self.defined(cell!(index), "is used as an index")?, cell!(size).bits);
                    if index >= size {
                        let label = self
                            .machine
                            .memory
                            .find(cell!(address).bits)
                            .map(|(allocation, _)| allocation.label);
                        let name = label.map_or("a memref", |label| self.machine.label(label));
                        let text = format!(
                            "index {} is out of bounds for a dimension of size {size} of {name}",
                            index as i64
                        );
                        return Err(Box::new(Fault::Plain(text, label)));
                    }
                }
                Inst::Load { to, address, align, mode } => {
                    if mode != Mode::Plain {
                        *atomic_reads += 1;
                        if *atomic_reads > ATOMIC_READS_PER_TURN {
                            return Ok(inst);
                        }
                    }
                    self.load(
                        cells,
                        to,
                        cell!(address),
                        align,
                        mode,
                        Accessor { view: &mut item.view, place },
                    )?;
                }
                Inst::Store { from, address, align, mode, padding } => {
                    self.store(
                        cells,
                        from,
                        cell!(address),
                        align,
                        mode,
                        padding,
                        Accessor { view: &mut item.view, place },
                    )?;
                }
                Inst::Copy { to, from, size, may_overlap } => self.copy(
                    cell!(to),
                    cell!(from),
                    cell!(size),
                    may_overlap,
                    Accessor { view: &mut item.view, place },
                )?,
                Inst::Fill { to, byte, size } => {
                    self.fill(cell!(to), cell!(byte), cell!(size), Accessor { view: &mut item.view, place })?
                }
                Inst::Fence { reach, acquires, releases } => {
                    self.charge(SLOW);
                    if let Some(detector) = &mut self.detector {
                        detector.order.fence(&mut item.view, reach, acquires, releases);
                    }
                }

                Inst::Peek { to, member } => {
                    let member = cell!(member);
                    let shown =
                        item.meeting.as_ref().and_then(|meeting| meeting.shown.get(member.bits as usize));
                    for (index, (register, width)) in to.words().enumerate() {
                        cells[register] = match shown.and_then(|shown| shown.get(index)) {
                            _ if member.undefined != 0 => Cell::mixed(0, width, member, member),
                            Some(&cell) => cell,
                            None => self.machine.tables.poison(
                                width,
                                "a shuffle from a lane that takes no part",
                                place,
                            ),
                        };
                    }
                }
                Inst::Attendance { to, voted } => {
                    let meeting = item.meeting.as_ref().expect("translation puts a meeting before this");
                    cell!(to) = if voted { meeting.ballot() } else { Cell::known(meeting.lanes) };
                }

                Inst::Jump(target) => next = target,
                Inst::Branch { condition, yes, no } => {
                    next = if self.defined(cell!(condition), "decides a branch")? != 0 { yes } else { no };
                }
                Inst::Switch { value, ref cases, default } => {
                    let value = self.defined(cell!(value), "decides a branch")?;
                    next = cases
                        .binary_search_by_key(&value, |&(case, _)| case)
                        .map_or(default, |index| cases[index].1);
                }
                Inst::Call(_) | Inst::Return(_) | Inst::Meet { .. } => return Ok(inst),
                Inst::Print(ref print) => {
                    let values = print
                        .arguments
                        .iter()
                        .map(|&register| cell!(register))
                        .collect::<Vec<_>>()
                        .into_iter();
                    let mut arguments = PrintArguments {
                        running: self,
                        values,
                        view: &mut item.view,
                        place,
                        outcome: Ok(()),
                    };
                    let mut text = Vec::new();
                    let complete = printf::render(&print.format, &mut arguments, &mut text);
                    arguments.outcome?;
                    if complete.is_none() {
                        return fault("`printf` has fewer arguments than its format needs");
                    }
                    self.charge(SLOW + 16 * text.len() as u64);
                    self.machine.output.extend(text);
                }
                Inst::Stop(ref stop) => return Err(Box::new(Fault::Stop((**stop).clone()))),
            }
        }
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

/// The arguments of a `printf`, whose strings are still in memory.
struct PrintArguments<'r, 'm, 'a> {
    running: &'r mut Running<'m, 'a>,
    values: std::vec::IntoIter<Cell>,
    view: &'r mut View,
    place: Place,
    outcome: Outcome,
}

impl printf::Arguments for PrintArguments<'_, '_, '_> {
    fn word(&mut self) -> Option<u64> {
        self.running
            .defined(self.values.next()?, "is printed")
            .map_err(|fault| self.outcome = Err(fault))
            .ok()
    }

    fn string(&mut self, limit: usize) -> Option<Vec<u8>> {
        let text = self.running.read_string(self.values.next()?, limit, self.view, self.place);
        text.map_err(|fault| self.outcome = Err(fault)).ok()
    }
}
