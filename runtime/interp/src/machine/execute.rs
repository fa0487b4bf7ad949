//! One turn of one work-item: the loop over instructions.

use super::report::{Fault, Outcome, fault};
use super::{Cause, Running, Status, WorkItem, Workgroup};
use crate::cell::Cell;
use crate::code::{Builtin, Inst, Memory, Stop};
use crate::float::OUT_OF_RANGE;

/// The steps that a slow instruction counts for, so that the step limit bounds time and memory alike.
pub(super) const SLOW: u64 = 64;

impl<'m, 'a> Running<'m, 'a> {
    /// Runs `item` until it waits, gives way or finishes. After a fault, its place is that of the fault.
    pub(super) fn take_turn(&mut self, item: &mut WorkItem, group: &Workgroup) -> Outcome<Status> {
        let outcome = self.run_turn(item, group);
        // A race comes first, as what went wrong later may follow from it.
        self.settle_races(item).and(outcome)
    }

    fn run_turn(&mut self, item: &mut WorkItem, group: &Workgroup) -> Outcome<Status> {
        let mut cells = std::mem::take(&mut item.cells);
        let is_overtime = self.clock.is_overtime();
        self.clock.start_turn(&item.watch);
        let status = loop {
            self.charge(SLOW / 4);
            self.check_step_limit()?;
            let (callers, own) = cells[..item.registers.end].split_at_mut(item.registers.start);
            match self.run_in_call(item, group, callers, own)? {
                Inst::Call(call) => self.call(call, item, &mut cells)?,
                Inst::Return(values) if !item.frames.is_empty() => {
                    self.return_from_call(values, item, &mut cells)?
                }
                Inst::Return(_) => {
                    self.free_stack(item, 0);
                    break Status::Finished;
                }
                Inst::Meet { .. } => break Status::Waiting,
                _ => break Status::Yielded,
            }
        };
        if status != Status::Yielded {
            item.watch.snapshot = None;
        }
        if is_overtime {
            self.clock.refund_turn(&mut item.watch, status == Status::Yielded);
        }
        item.cells = cells;
        Ok(status)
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

    /// Runs instructions up to one that changes the call or ends the turn, and gives that one.
    fn run_in_call(
        &mut self,
        item: &mut WorkItem,
        group: &Workgroup,
        callers: &[Cell],
        cells: &mut [Cell],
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
            let place = item.place;
            let inst = &insts[next as usize];
            next += 1;
            self.clock.now += 1;
            macro_rules! jump {
                ($target:expr) => {{
                    next = $target;
                    if self.clock.now >= self.clock.alarm && next <= place.pc {
                        item.place.pc = next;
                        if self.gives_way(item, [callers, cells])? {
                            return Ok(inst);
                        }
                    }
                }};
            }
            match *inst {
                Inst::Constant { to, bits } => cell!(to) = Cell::known(bits),
                Inst::Poison { to, width, why } => cell!(to) = self.machine.tables.poison(width, why, place),
                Inst::Undef { to, width } => {
                    cell!(to) = self.machine.tables.undefined(width, Cause::Undef, place)
                }
                Inst::Move { to, from } => cell!(to) = cell!(from),
                Inst::Moves(ref pairs) => {
                    self.scratch.clear();
                    self.scratch.extend(pairs.iter().map(|&(_, from)| cell!(from)));
                    pairs.iter().zip(&self.scratch).for_each(|(&(to, _), &value)| cell!(to) = value);
                }
                Inst::Freeze { to, from } => cell!(to) = Cell::known(cell!(from).bits),
                Inst::Select { width, to, condition, yes, no } => {
                    cell!(to) = cell!(condition).select(width, cell!(yes), cell!(no))
                }
                Inst::Int { op, flags, width, to, a, b } => {
                    let (a, b) = (cell!(a), cell!(b));
                    if op.divides() {
                        self.defined(b, "is used as a divisor", place)?;
                    }
                    cell!(to) = op.apply(width, a, b);
                    if let Err(undefined) = op.check(flags, width, a.bits, b.bits, cell!(to).bits)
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
                Inst::WorkgroupAddress { to, from } => {
                    cell!(to) = Cell { bits: group.address(cell!(from).bits), ..cell!(from) }
                }
                Inst::Allocate { to, size, kind, label } => {
                    cell!(to) = Cell::known(self.allocate(cell!(size), kind, label, item)?)
                }
                Inst::Free { address } => {
                    let address = self.defined(cell!(address), "is freed", place)?;
                    match self.machine.memory.find(address) {
                        Some((allocation, 0)) if allocation.is_live && allocation.kind == Memory::Heap => {
                            self.machine.memory.free(address)
                        }
                        _ if address == 0 => {}
                        _ => return fault("what is freed is not the start of a live heap allocation"),
                    }
                }
                Inst::FreeObject { address } => self.free_object(cell!(address), item.place)?,
                Inst::UsableSize { to, address } => {
                    cell!(to) = Cell::known(self.usable_size(cell!(address), item.place)?)
                }
                Inst::SaveStack { to } => cell!(to) = Cell::known(item.stack_slots.len() as u64),
                Inst::RestoreStack { from } => self.free_stack(item, cell!(from).bits as usize),
                Inst::CheckIndex { index, size, address } => {
                    let index = self.defined(cell!(index), "is used as an index", place)?;
                    let size = cell!(size).bits;
                    if index >= size {
                        let label = self
                            .machine
                            .memory
                            .find(cell!(address).bits)
                            .map(|(allocation, _)| allocation.label);
                        let name = label.map_or("a memref", |label| self.machine.code.label(label));
                        let text = format!(
                            "index {} is out of bounds for a dimension of size {size} of {name}",
                            index as i64
                        );
                        return Err(Box::new(Fault::Plain(text, label)));
                    }
                }
                Inst::Load { to, address, align, mode } => {
                    self.load(cells, to, cell!(address), align, mode, item)?;
                }
                Inst::Store { from, address, align, mode, padding } => {
                    self.store(cells, from, cell!(address), align, mode, padding, item)?;
                }
                Inst::Copy { to, from, size, align, may_overlap } => {
                    self.copy(cell!(to), cell!(from), cell!(size), align, may_overlap, item)?
                }
                Inst::Fill { to, byte, size, align } => {
                    self.fill(cell!(to), cell!(byte), cell!(size), align, item)?
                }
                Inst::Critical(is_critical) => item.watch.is_critical = is_critical,
                Inst::Fence { scope, acquires, releases } => {
                    self.charge(SLOW);
                    if let Some(detector) = &mut self.detector {
                        detector.order.fence(&mut item.view, scope, acquires, releases);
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

                Inst::Jump(target) => jump!(target),
                Inst::Branch { condition, yes, no } => {
                    jump!(if self.defined(cell!(condition), "decides a branch", place)? != 0 {
                        yes
                    } else {
                        no
                    })
                }
                Inst::Switch { value, ref cases, default } => {
                    let value = self.defined(cell!(value), "decides a branch", place)?;
                    let found = cases.binary_search_by_key(&value, |&(case, _)| case);
                    jump!(found.map_or(default, |index| cases[index].1))
                }
                Inst::Call(_) | Inst::Return(_) | Inst::Meet { .. } => return Ok(inst),
                Inst::ThrowFormatted(ref throw) => super::print::throw_formatted(throw, cells)?,
                Inst::Print(ref print) => self.print(print, cells, item)?,
                Inst::Stop(ref stop) => {
                    let mut stop = (**stop).clone();
                    if let Stop::ThrowFor { ids, .. } = &mut stop {
                        *ids = ids.map(|register| cell!(register).bits as u32);
                    }
                    return Err(Box::new(Fault::Stop(stop)));
                }
            }
        }
    }
}
