//! The allocator of the device heap: segregated free lists in front of a bump pointer, all lock-free.
//!
//! A block is a header of one unit, 16 bytes, and an object. Sizes are rounded up to four classes for each power of two.
//! A freed block goes back to the cursor if it was the last one taken, and else on a Treiber stack for its class. Each
//! class has many stacks, so that work-items seldom meet at one.
//!
//! ```text
//! allocate:  own stack of the class,  else the cursor,  else any stack of this or a larger class, and split the block
//! ```
//!
//! Blocks are never joined. The head of a stack is the top block's number and a count of its changes, against ABA.

use kopt_abi::state::{HEAP_ADDRESS, HEAP_CAPACITY, HEAP_CURSOR, HEAP_LISTS_SIZE};
use kopt_dialects::arith::IntPredicate::{Eq, Ne, Uge, Ule, Ult};
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, math};
use kopt_ir::{Builder, Type, Value};
use smallvec::smallvec;

use super::super::state::State;

pub(super) const UNIT: i64 = 16;
/// The words of a header: the block's size in units, or 0 before an object that was aligned within its block; and the
/// next block of a list, or the distance of that object from the block's own.
const UNITS: i64 = 0;
const LINK: i64 = 8;
/// The bit of a link that says that the block is `temporary`, while it is on its work-item's list.
pub(super) const TEMPORARY: i64 = 1 << NUMBER_BITS;

/// A block's number is one more than the units before it, so that 0 is none.
const NUMBER_BITS: i64 = 40;
pub(super) const NUMBER: i64 = (1 << NUMBER_BITS) - 1;
const CLASSES: i64 = 160;
const STACKS_PER_CLASS: i64 = 512;

/// After the heap comes a row of words, and then a row of heads for each stack of a class. In the first row, a word says
/// whether its class ever had a free block. No class is as small as the first, whose word is [`Heap::shared_flag`].
const ROW: i64 = 8 * CLASSES;
const _: () = assert!((1 + STACKS_PER_CLASS) * ROW <= HEAP_LISTS_SIZE as i64);

/// The heap, as one function sees it.
#[derive(Clone, Copy)]
pub(super) struct Heap {
    state: State,
    start: Value,
    capacity: Value,
}

pub(super) fn read(b: &mut Builder, word: Value, ordering: Ordering) -> Value {
    atomic::Load::build(b, word, Type::I64, ordering, Scope::Device)
}

pub(super) fn write(b: &mut Builder, value: Value, word: Value) {
    atomic::Store::build(b, value, word, Ordering::Relaxed, Scope::Device);
}

/// The bits that a size of `units` has below the three which tell its class.
fn fine_bits(b: &mut Builder, units: Value) -> Value {
    let at_least_four = b.ori(units, 4);
    let zeros = math::Ctlz::build(b, at_least_four);
    b.subi(61, zeros)
}

/// The largest class whose size is at most `units`.
fn class_of(b: &mut Builder, units: Value) -> Value {
    let fine = fine_bits(b, units);
    let coarse = b.shrui(units, fine);
    let group = b.shli(fine, 2);
    b.addi(group, coarse)
}

/// The units of a block for an object of `size` bytes. Even an empty one has an address of its own.
fn units_for(b: &mut Builder, size: Value) -> Value {
    let size = b.maxui(size, 1);
    let size = b.minui(size, UNIT << (NUMBER_BITS - 2));
    let padded = b.addi(size, 2 * UNIT - 1);
    let units = b.divui(padded, UNIT);
    let fine = fine_bits(b, units);
    let step = b.shli(1, fine);
    let slack = b.subi(step, 1);
    let raised = b.addi(units, slack);
    let coarse = b.not(slack);
    b.andi(raised, coarse)
}

/// Which stack of each class the work-item uses.
fn own_stack(b: &mut Builder) -> Value {
    let mut position = b.int(Type::I64, 0);
    for (id, dim, weight) in [
        (GridId::ThreadId, Dim::X, 1),
        (GridId::ThreadId, Dim::Y, 33),
        (GridId::BlockId, Dim::X, 97),
        (GridId::BlockId, Dim::Y, 229),
    ] {
        let id = id.build(b, dim);
        let id = b.zext(id, Type::I64);
        let part = b.muli(id, weight);
        position = b.addi(position, part);
    }
    b.remui(position, STACKS_PER_CLASS)
}

impl Heap {
    pub(super) fn of(b: &mut Builder, state: State) -> Self {
        let start = state.setting(b, HEAP_ADDRESS, Space::Global.ptr(b));
        Self { state, start, capacity: state.setting(b, HEAP_CAPACITY, Type::I64) }
    }

    /// The bytes of the heap before the number `address`.
    fn distance(self, b: &mut Builder, address: Value) -> Value {
        let start = mem::ToInt::build(b, self.start);
        b.subi(address, start)
    }

    /// Whether the number `address` is in the heap, or just past it.
    pub(super) fn holds(self, b: &mut Builder, address: Value) -> Value {
        let distance = self.distance(b, address);
        b.cmpi(Ule, distance, self.capacity)
    }

    fn after_end(self, b: &mut Builder, bytes: Value) -> Value {
        let bytes = b.addi(self.capacity, bytes);
        b.offset(self.start, bytes)
    }

    /// The word that says whether a work-item has ever let others see a managed object.
    pub(super) fn shared_flag(self, b: &mut Builder) -> Value {
        b.offset(self.start, self.capacity)
    }

    fn class_flag(self, b: &mut Builder, class: Value) -> Value {
        let bytes = b.muli(class, 8);
        self.after_end(b, bytes)
    }

    fn head(self, b: &mut Builder, class: Value, stack: Value) -> Value {
        let row = b.addi(stack, 1);
        let row = b.muli(row, ROW);
        let column = b.muli(class, 8);
        let bytes = b.addi(row, column);
        self.after_end(b, bytes)
    }

    /// The address `offset` bytes into the block of this `number`.
    fn within(self, b: &mut Builder, number: Value, offset: i64) -> Value {
        let bytes = b.muli(number, UNIT);
        let bytes = b.addi(bytes, offset - UNIT);
        b.offset(self.start, bytes)
    }

    pub(super) fn link(self, b: &mut Builder, number: Value) -> Value {
        self.within(b, number, LINK)
    }

    pub(super) fn object(self, b: &mut Builder, number: Value) -> Value {
        self.within(b, number, UNIT)
    }

    fn units(self, b: &mut Builder, number: Value) -> Value {
        let field = self.within(b, number, UNITS);
        b.load(field, Type::I64, 8)
    }

    fn set_units(self, b: &mut Builder, number: Value, units: Value) {
        let field = self.within(b, number, UNITS);
        b.store(units, field, 8);
    }

    /// The head that follows `seen` and has the block of this `number` on top.
    fn next_head(b: &mut Builder, seen: Value, number: Value) -> Value {
        let changes = b.ori(seen, NUMBER);
        let changes = b.addi(changes, 1);
        b.ori(changes, number)
    }

    /// Takes the top block from a stack, if it has one.
    fn pop(self, b: &mut Builder, head: Value) -> Value {
        let first = read(b, head, Ordering::Relaxed);
        let last = b.do_while(&[first], |b, state| {
            let seen = state[0];
            let top = b.andi(seen, NUMBER);
            let has_top = b.cmpi(Ne, top, 0);
            let take = |b: &mut Builder| {
                // The link was written before the block was pushed.
                atomic::Fence::build(b, Ordering::Acquire, Scope::Device);
                let link = self.link(b, top);
                let next = read(b, link, Ordering::Relaxed);
                let next = b.andi(next, NUMBER);
                let wanted = Self::next_head(b, seen, next);
                let [found, is_taken] =
                    atomic::Cas::build(b, head, seen, wanted, Ordering::Relaxed, Scope::Device);
                smallvec![b.not(is_taken), found]
            };
            let outcome = b.if_else(has_top, &[Type::I1, Type::I64], take, |_| smallvec![has_top, seen]);
            (outcome[0], smallvec![outcome[1]])
        });
        b.andi(last[0], NUMBER)
    }

    fn push(self, b: &mut Builder, number: Value, units: Value) {
        let class = class_of(b, units);
        let flag = self.class_flag(b, class);
        raise_flag(b, flag);
        let stack = own_stack(b);
        let head = self.head(b, class, stack);
        let link = self.link(b, number);
        let first = read(b, head, Ordering::Relaxed);
        b.do_while(&[first], |b, state| {
            let top = b.andi(state[0], NUMBER);
            write(b, top, link);
            let wanted = Self::next_head(b, state[0], number);
            let [found, is_done] =
                atomic::Cas::build(b, head, state[0], wanted, Ordering::Release, Scope::Device);
            (b.not(is_done), smallvec![found])
        });
    }

    /// Takes a block of `units` from the cursor, if there is room.
    fn bump(self, b: &mut Builder, units: Value) -> Value {
        let cursor = self.state.field(b, HEAP_CURSOR);
        let bytes = b.muli(units, UNIT);
        let fits = |b: &mut Builder, taken| {
            let end = b.addi(taken, bytes);
            b.cmpi(Ule, end, self.capacity)
        };
        let none = b.int(Type::I64, 0);
        // A request that is too large must leave the rest of the heap to smaller ones.
        let taken = read(b, cursor, Ordering::Relaxed);
        let may_fit = fits(b, taken);
        let take = |b: &mut Builder| {
            let taken = atomic::Rmw::build(b, RmwKind::Add, cursor, bytes, Ordering::Acquire, Scope::Device);
            let does_fit = fits(b, taken);
            let before = b.divui(taken, UNIT);
            let number = b.addi(before, 1);
            b.if_then(does_fit, |b| self.set_units(b, number, units));
            smallvec![b.select(does_fit, number, none)]
        };
        b.if_else(may_fit, &[Type::I64], take, |_| smallvec![none])[0]
    }

    /// Takes a block of `least` or a larger class from any stack, if there is one.
    fn search(self, b: &mut Builder, least: Value, own: Value) -> Value {
        let none = b.int(Type::I64, 0);
        let first = b.muli(least, STACKS_PER_CLASS);
        b.do_while(&[first, none], |b, state| {
            let class = b.divui(state[0], STACKS_PER_CLASS);
            let flag = self.class_flag(b, class);
            let flag = read(b, flag, Ordering::Relaxed);
            let is_used = b.cmpi(Ne, flag, 0);
            let try_stack = |b: &mut Builder| {
                let stack = b.addi(state[0], own);
                let stack = b.remui(stack, STACKS_PER_CLASS);
                let head = self.head(b, class, stack);
                smallvec![self.pop(b, head)]
            };
            let found = b.if_else(is_used, &[Type::I64], try_stack, |_| smallvec![none])[0];
            let last_of_class = b.ori(state[0], STACKS_PER_CLASS - 1);
            let done = b.select(is_used, state[0], last_of_class);
            let next = b.addi(done, 1);
            let has_more = b.cmpi(Ult, next, CLASSES * STACKS_PER_CLASS);
            let is_missing = b.cmpi(Eq, found, 0);
            (b.andi(has_more, is_missing), smallvec![next, found])
        })[1]
    }

    /// Frees what the block of this `number` has beyond `units`.
    fn split(self, b: &mut Builder, number: Value, units: Value) {
        let has = self.units(b, number);
        let rest = b.subi(has, units);
        let is_block = b.cmpi(Uge, rest, 2);
        b.if_then(is_block, |b| {
            self.set_units(b, number, units);
            let tail = b.addi(number, units);
            self.set_units(b, tail, rest);
            self.push(b, tail, rest);
        });
    }

    /// The number of a block for an object of `size` bytes; 0 if there is no room.
    pub(super) fn allocate(self, b: &mut Builder, size: Value) -> Value {
        let or_else = |b: &mut Builder, found: Value, other: &dyn Fn(&mut Builder) -> Value| {
            let is_missing = b.cmpi(Eq, found, 0);
            b.if_else(is_missing, &[Type::I64], |b| smallvec![other(b)], |_| smallvec![found])[0]
        };
        let units = units_for(b, size);
        let class = class_of(b, units);
        let stack = own_stack(b);
        let head = self.head(b, class, stack);
        let found = self.pop(b, head);
        let found = or_else(b, found, &|b| self.bump(b, units));
        or_else(b, found, &|b| {
            let found = self.search(b, class, stack);
            let is_found = b.cmpi(Ne, found, 0);
            b.if_then(is_found, |b| self.split(b, found, units));
            found
        })
    }

    pub(super) fn free(self, b: &mut Builder, number: Value) {
        let units = self.units(b, number);
        let before = b.subi(number, 1);
        let start = b.muli(before, UNIT);
        let bytes = b.muli(units, UNIT);
        let end = b.addi(start, bytes);
        let cursor = self.state.field(b, HEAP_CURSOR);
        let taken = read(b, cursor, Ordering::Relaxed);
        let is_last = b.cmpi(Eq, taken, end);
        let give_back = |b: &mut Builder| {
            smallvec![atomic::Cas::build(b, cursor, end, start, Ordering::Release, Scope::Device)[1]]
        };
        let is_given = b.if_else(is_last, &[Type::I1], give_back, |_| smallvec![is_last])[0];
        let is_left = b.not(is_given);
        b.if_then(is_left, |b| self.push(b, number, units));
    }

    /// The number of the block of the object at the number `address`, which is in the heap.
    pub(super) fn block_of(self, b: &mut Builder, address: Value) -> Value {
        let distance = self.distance(b, address);
        let number = b.divui(distance, UNIT);
        let units = self.units(b, number);
        let is_aligned = b.cmpi(Eq, units, 0);
        let outer = |b: &mut Builder| {
            let link = self.link(b, number);
            let gap = b.load(link, Type::I64, 8);
            let gap = b.divui(gap, UNIT);
            smallvec![b.subi(number, gap)]
        };
        b.if_else(is_aligned, &[Type::I64], outer, |_| smallvec![number])[0]
    }
}

/// The bytes from the object at `ptr` to the end of its block. It may be in the heap of another queue.
pub(super) fn usable_size(b: &mut Builder, ptr: Value) -> Value {
    let word = |b: &mut Builder, object, offset| {
        let field = b.offset(object, offset - UNIT);
        b.load(field, Type::I64, 8)
    };
    let units = word(b, ptr, UNITS);
    let is_aligned = b.cmpi(Eq, units, 0);
    let none = b.int(Type::I64, 0);
    let gap = b.if_else(is_aligned, &[Type::I64], |b| smallvec![word(b, ptr, LINK)], |_| smallvec![none])[0];
    let back = b.subi(0, gap);
    let object = b.offset(ptr, back);
    let units = word(b, object, UNITS);
    let bytes = b.muli(units, UNIT);
    let bytes = b.subi(bytes, UNIT);
    b.subi(bytes, gap)
}

/// Sets a word to 1. Most find it set, and leave its cache line alone.
pub(super) fn raise_flag(b: &mut Builder, flag: Value) {
    let seen = read(b, flag, Ordering::Relaxed);
    let is_clear = b.cmpi(Eq, seen, 0);
    b.if_then(is_clear, |b| {
        let one = b.int(Type::I64, 1);
        write(b, one, flag);
    });
}
