//! Loads, stores and copies, with all their checks.

use kopt_dialects::atomic::Scope;

use super::execute::SLOW;
use super::memory::{Allocation, Shadow, UNINITIALIZED};
use super::race::{Access, Kind};
use super::report::{Fault, Outcome, Race, fault};
use super::{Cause, Place, Running, WorkItem};
use crate::ReportKind;
use crate::cell::{Cell, POISON};
use crate::code::{Memory, Mode, Padding, Regs, Role};
use crate::integer::mask;

/// The bytes of one access.
#[derive(Clone, Copy)]
struct Span {
    address: Cell,
    size: u64,
    align: u32,
}

impl Running<'_, '_> {
    /// The bits of `cell`, which must all be defined because at `place` it `usage`.
    #[inline(always)]
    pub(super) fn defined(&self, cell: Cell, usage: &str, place: Place) -> Outcome<u64> {
        if cell.undefined != 0 && self.detector.is_some() && !self.may_use(cell, place) {
            return Err(Box::new(Fault::Undefined(cell, usage.to_owned())));
        }
        Ok(cell.bits)
    }

    /// Checks and records an access, and gives its allocation and offset. A write has the bytes that it `stores`.
    fn touch(
        &mut self,
        span: Span,
        stores: Option<&dyn Fn(usize) -> u8>,
        mode: Mode,
        item: &mut WorkItem,
    ) -> Outcome<(&mut Allocation, usize)> {
        let writes = stores.is_some();
        let Span { size, align, .. } = span;
        let address = self.defined(span.address, "is used as an address", item.place)?;
        let is_misaligned =
            address & u64::from(align - 1) != 0 && !self.is_suppressed(ReportKind::Misaligned, &[item.place]);
        let is_plain = matches!(mode, Mode::Plain);
        self.charge(if is_plain { 4 } else { SLOW } + size / 16);
        let verb = if writes { "write" } else { "read" };
        let Some((allocation, offset, budget)) = self.machine.memory.find_with_budget(address) else {
            let pointer = if address < 1 << 16 { "a null pointer" } else { "a pointer into no allocation" };
            return fault(format!("out-of-bounds {verb} of {size} bytes through {pointer} ({address:#x})"));
        };
        let label = allocation.label;
        let length = allocation.bytes.len() as u64;
        let kind = allocation.kind;
        let name = || self.machine.code.label(label);
        let refuse = |text| Err(Box::new(Fault::Plain(text, Some(label))));
        if !allocation.is_live {
            return refuse(format!(
                "{verb} through a dangling pointer to {}, which no longer exists",
                name()
            ));
        }
        if offset < 0 || size > length || offset as u64 > length - size {
            return refuse(format!(
                "out-of-bounds {verb} of {size} bytes at offset {offset} of {}, which has {length} bytes",
                name()
            ));
        }
        if is_misaligned {
            return refuse(format!(
                "misaligned {verb} at offset {offset} of {}: it needs a multiple of {align}",
                name()
            ));
        }
        if writes && kind == Memory::Constant {
            return refuse(format!("write to {}, which is read-only", name()));
        }
        if kind == Memory::Stack && allocation.owner != item.view.item {
            return refuse(format!("{verb} of {} that belongs to another work-item", name()));
        }
        if matches!(kind, Memory::Stack | Memory::Constant) {
            return Ok(self.machine.memory.place_of(address));
        }
        // A workgroup that spins as a whole passes what it has polled through its own memory.
        let is_watched = !is_plain || !matches!(kind, Memory::Workgroup);
        if !writes {
            if is_watched && item.watch.read(address, !is_plain) {
                self.clock.alarm = 0;
            }
        } else if is_plain {
            self.clock.changes += 1;
            if is_watched {
                item.watch.polls = 0;
            }
        }
        if let Some(detector) = &mut self.detector {
            let (atomic, orders, role) = match mode {
                Mode::Atomic { scope, orders, role } => (Some(scope), orders, role),
                // As in PTX. In workgroup memory `volatile` marks code that counts on lanes running in step.
                Mode::Volatile if kind != Memory::Workgroup => (Some(Scope::Device), false, Role::Alone),
                _ => (None, false, Role::Alone),
            };
            if !writes && let Some(scope) = atomic {
                detector.order.atomic_read(&mut item.view, address, scope, orders);
            }
            let kind = Kind { writes, atomic };
            let this = Access { item: item.view.item, time: detector.order.now(), place: item.place, kind };
            let bytes = offset as u64..offset as u64 + size;
            let Some(races) =
                detector.record(&mut allocation.histories, length, bytes, this, &item.view, budget)
            else {
                return refuse(format!(
                    "the interpreter has no memory left to look for races on {}: try a smaller launch, or `--no-sanitize`",
                    name()
                ));
            };
            if writes && let Some(scope) = atomic {
                detector.order.atomic_write(&mut item.view, address, scope, orders, role != Role::Alone);
            }
            let old = &allocation.bytes[offset as usize..][..size as usize];
            let changes_nothing = !races.is_empty()
                && role == Role::Alone
                && stores
                    .is_some_and(|stored| old.iter().enumerate().all(|(index, &byte)| byte == stored(index)));
            if role == Role::CompareExchange {
                self.note_compare_exchange(address, item);
            }
            if kind.is_plain_read() {
                item.recent.note(address, item.place);
            } else if writes || role == Role::CompareExchange {
                self.forget_reads(item)?;
            }
            for (offset, other) in races {
                let kind = if changes_nothing && other.kind.writes {
                    ReportKind::SameValueWrite
                } else {
                    ReportKind::Race
                };
                self.judge(Race { kind, label, offset, this, other }, item)?;
            }
        }
        Ok(self.machine.memory.place_of(address))
    }

    pub(super) fn load(
        &mut self,
        cells: &mut [Cell],
        to: Regs,
        address: Cell,
        align: u32,
        mode: Mode,
        item: &mut WorkItem,
    ) -> Outcome {
        let (allocation, mut offset) =
            self.touch(Span { address, size: to.bytes(), align }, None, mode, item)?;
        let mut any_uninitialized = false;
        let mut any_defined = false;
        let mut any_poison = false;
        for (register, width) in to.words() {
            let size = usize::from(width.div_ceil(8));
            let mut word = [0; 8];
            word[..size].copy_from_slice(&allocation.bytes[offset..offset + size]);
            let mut cell = Cell::known(u64::from_le_bytes(word) & mask(width));
            if let Some(shadow) = allocation.shadow.get(offset..offset + size) {
                for &byte in shadow.iter().rev() {
                    cell.undefined = cell.undefined << 8 | u64::from(byte as u8);
                    cell.origin = cell.origin.max(byte >> 8);
                }
                cell.undefined &= mask(width);
                any_uninitialized |= cell.undefined != 0 && cell.origin == 0;
                any_poison |= cell.origin & POISON != 0;
            }
            any_defined |= cell.undefined != mask(width);
            cells[register] = cell;
            offset += size;
        }
        let registers = to.first as usize..to.registers().end as usize;
        if any_uninitialized {
            let cause = Cause::Uninitialized(allocation.label);
            let origin = self.machine.tables.origin(cause, item.place);
            for cell in cells[registers.clone()].iter_mut().filter(|cell| cell.origin == 0) {
                cell.origin = origin;
            }
        }
        if any_defined && to.lanes == 1 {
            cells[registers].iter_mut().for_each(|cell| cell.may_be_padding = true);
        }
        if any_poison {
            (0..to.lanes).for_each(|lane| spread_poison(cells, to.lane(lane)));
        }
        Ok(())
    }

    #[expect(clippy::too_many_arguments, reason = "they are the fields of the instruction")]
    pub(super) fn store(
        &mut self,
        cells: &[Cell],
        from: Regs,
        address: Cell,
        align: u32,
        mode: Mode,
        padding: Padding,
        item: &mut WorkItem,
    ) -> Outcome {
        let sanitizing = self.detector.is_some();
        let stored = |index: usize| {
            let bytes = |(register, width): (usize, u8)| {
                cells[register].bits.to_le_bytes().into_iter().take(width.div_ceil(8).into())
            };
            from.words().flat_map(bytes).nth(index).unwrap_or_default()
        };
        let (allocation, start) =
            self.touch(Span { address, size: from.bytes(), align }, Some(&stored), mode, item)?;
        let mut offset = start;
        let mut undefined = None;
        let mut differs = false;
        for (register, width) in from.words() {
            let cell = cells[register];
            let size = usize::from(width.div_ceil(8));
            let bytes = &mut allocation.bytes[offset..offset + size];
            differs |= !matches!(mode, Mode::Plain) && *bytes != cell.bits.to_le_bytes()[..size];
            bytes.copy_from_slice(&cell.bits.to_le_bytes()[..size]);
            if cell.undefined != 0 && sanitizing {
                undefined = Some(cell);
                for (shadow, bits) in allocation.shadow_mut()[offset..offset + size]
                    .iter_mut()
                    .zip(cell.undefined.to_le_bytes())
                {
                    *shadow = if bits == 0 { 0 } else { cell.origin << 8 | Shadow::from(bits) };
                }
            } else if let Some(shadow) = allocation.shadow.get_mut(offset..offset + size) {
                shadow.fill(0);
            }
            offset += size;
        }
        let Allocation { kind, label, .. } = *allocation;
        if matches!(mode, Mode::Atomic { role: Role::Claim, .. }) {
            self.claims.push(address.bits);
        }
        // Any plain store counts as a change, but an exchange that finds a lock taken must not.
        if differs && kind != Memory::Stack {
            self.clock.changes += 1;
            item.watch.polls = 0;
        }
        let (Some(cell), Memory::Buffer) = (undefined, kind) else { return Ok(()) };
        let is_padding = match padding {
            Padding::AsLoaded => {
                from.words().all(|(register, _)| cells[register].is_defined_but_for_padding())
            }
            Padding::SomeLanes => {
                from.words().any(|(register, width)| cells[register].undefined != mask(width))
            }
            Padding::All => true,
        };
        if is_padding || self.may_use(cell, item.place) {
            return Ok(());
        }
        Err(Box::new(Fault::Undefined(
            cell,
            format!("is stored at offset {start} of {}", self.machine.code.label(label)),
        )))
    }

    /// Undefined bytes are copied too, and that is no fault.
    pub(super) fn copy(
        &mut self,
        to: Cell,
        from: Cell,
        size: Cell,
        align: u32,
        may_overlap: bool,
        item: &mut WorkItem,
    ) -> Outcome {
        let size = self.defined(size, "is the size of a copy", item.place)?;
        if size == 0 {
            return Ok(());
        }
        if !may_overlap && (1..size).contains(&to.bits.abs_diff(from.bits)) {
            return fault(format!("a copy of {size} bytes whose source and target overlap"));
        }
        let (source, offset) = self.touch(Span { address: from, size, align }, None, Mode::Plain, item)?;
        let range = offset..offset + size as usize;
        let bytes = source.bytes[range.clone()].to_vec();
        let cause = Cause::Uninitialized(source.label);
        let mut shadow = source.shadow.get(range).unwrap_or_default().to_vec();
        if shadow.contains(&UNINITIALIZED) {
            let origin = self.machine.tables.origin(cause, item.place);
            shadow.iter_mut().filter(|byte| **byte == UNINITIALIZED).for_each(|byte| *byte |= origin << 8);
        }
        let (target, offset) =
            self.touch(Span { address: to, size, align }, Some(&|index| bytes[index]), Mode::Plain, item)?;
        let range = offset..offset + size as usize;
        target.bytes[range.clone()].copy_from_slice(&bytes);
        if shadow.iter().any(|&byte| byte != 0) {
            target.shadow_mut()[range].copy_from_slice(&shadow);
        } else if let Some(shadow) = target.shadow.get_mut(range) {
            shadow.fill(0);
        }
        Ok(())
    }

    pub(super) fn fill(
        &mut self,
        to: Cell,
        byte: Cell,
        size: Cell,
        align: u32,
        item: &mut WorkItem,
    ) -> Outcome {
        let size = self.defined(size, "is the size of a fill", item.place)?;
        if size == 0 {
            return Ok(());
        }
        let is_undefined = byte.undefined != 0 && self.detector.is_some();
        let (target, offset) =
            self.touch(Span { address: to, size, align }, Some(&|_| byte.bits as u8), Mode::Plain, item)?;
        let range = offset..offset + size as usize;
        target.bytes[range.clone()].fill(byte.bits as u8);
        if is_undefined {
            target.shadow_mut()[range].fill(byte.origin << 8 | byte.undefined as Shadow);
        } else if let Some(shadow) = target.shadow.get_mut(range) {
            shadow.fill(0);
        }
        Ok(())
    }
}

/// Makes all of the loaded `scalar` poison if any of its bytes was.
fn spread_poison(cells: &mut [Cell], scalar: Regs) {
    let Some(poison) = scalar.words().map(|(register, _)| cells[register]).find(|cell| cell.is_poison())
    else {
        return;
    };
    for (register, width) in scalar.words() {
        cells[register] = Cell::spoilt(cells[register].bits, width, poison.origin);
    }
}
