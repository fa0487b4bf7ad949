//! Who may go on in a subgroup that has both barriers and pauses.
//!
//! The scheduler's rule, that the lanes at the earliest place go first, fails once a lane spins: it stays the earliest,
//! although it may be waiting for the others. So a lane at a pause always goes on, and one at a barrier with a mask
//! waits for the members alone:
//!
//! ```text
//! if (lane == 0) while (!flag) pause;
//! else { x = shuffle(mask = all but 0, x); flag = x; }
//! ```
//!
//! A barrier without a mask, which is *ordered*, still waits for every earlier lane.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::SubgroupId;
use kopt_dialects::{Build, subgroup};
use kopt_ir::{Body, Builder, Ident, Op, Result, Type, Value};
use smallvec::smallvec;

use super::items::{Subgroups, item_count, item_number, word_of};
use crate::slots::Slot;

// The kinds of place where a work-item waits.
const ORDERED: i64 = 0;
const MASKED: i64 = 1;
const PAUSED: i64 = 2;

/// The part of each of the scheduler's banks that says where every lane is.
pub(super) struct RollCall {
    subgroups: Subgroups,
    memory: Ident,
    /// Where in a bank a word for each subgroup starts: the complement of the greatest state that is not ordered.
    greatest: i64,
    /// Where a word for each work-item starts: twice its state, plus one if that is ordered.
    entries: i64,
    kind: Slot,
    members: Slot,
}

impl RollCall {
    /// The words that it needs in a bank of `kernel`.
    pub(super) fn words(kernel: &Body, subgroups: Subgroups) -> u64 {
        subgroups.most(kernel) * (1 + subgroups.lanes)
    }

    /// One whose words start at `start` in each bank of `memory`.
    pub(super) fn new(ir: &mut Body, subgroups: Subgroups, memory: Ident, start: i64) -> Result<Self> {
        let loc = ir.loc(ir.root());
        Ok(Self {
            subgroups,
            memory,
            greatest: start,
            entries: start + subgroups.most(ir) as i64,
            kind: Slot::new(ir, Type::I32, loc)?,
            members: Slot::new(ir, Type::I64, loc)?,
        })
    }

    /// Notes, before `wait`, what kind of place it is.
    pub(super) fn note(&self, ir: &mut Body, wait: Op) {
        let members = ir.cast::<subgroup::Barrier>(wait).and_then(|barrier| barrier.members(ir));
        let b = &mut Builder::before(ir, wait);
        let kind = match members {
            Some(_) => MASKED,
            None if b.is::<atomic::Pause>(wait) => PAUSED,
            None => ORDERED,
        };
        let kind = b.int(Type::I32, kind);
        self.kind.store(b, kind);
        members.inspect(|&members| self.members.store(b, members));
    }

    /// The word of this work-item's subgroup in `bank`, which has to start with all bits set.
    pub(super) fn greatest(&self, b: &mut Builder, bank: Value) -> Value {
        let subgroup = self.subgroups.id(b, SubgroupId::SubgroupIndex);
        self.word(b, bank, self.greatest, subgroup)
    }

    /// Tells the others that this work-item is at `state`.
    pub(super) fn answer(&self, b: &mut Builder, bank: Value, state: Value) {
        let is_ordered = self.is(b, ORDERED);
        let flag = b.zext(is_ordered, Type::I32);
        let twice = b.shli(state, 1);
        let entry = b.ori(twice, flag);
        let item = item_number(b);
        let own = self.word(b, bank, self.entries, item);
        b.store(entry, own, 4);

        let complement = b.not(state);
        let complement = b.select(is_ordered, -1, complement);
        let greatest = self.greatest(b, bank);
        atomic::Rmw::build(b, RmwKind::MinU, greatest, complement, Ordering::Relaxed, Scope::Workgroup);
    }

    /// Whether this work-item goes on, once all have answered. `is_first` says that no lane is at an earlier place,
    /// and `in_order` what the scheduler's own rule says.
    pub(super) fn goes_on(
        &self,
        b: &mut Builder,
        bank: Value,
        state: Value,
        is_first: Value,
        in_order: Value,
    ) -> Value {
        let greatest = self.greatest(b, bank);
        let complement = b.load(greatest, Type::I32, 4);
        let greatest = b.not(complement);
        let is_last = b.cmpi(IntPredicate::Eq, state, greatest);
        // Mostly all lanes are at one place, and nobody has to be looked for.
        let is_obvious = b.andi(is_first, is_last);
        let is_doubtful = b.not(is_obvious);
        let is_masked = self.is(b, MASKED);
        let must_look = b.andi(is_masked, is_doubtful);
        let look = |b: &mut Builder| smallvec![self.have_members_arrived(b, bank, state)];
        let decide = |b: &mut Builder| {
            let is_paused = self.is(b, PAUSED);
            smallvec![b.ori(is_paused, in_order)]
        };
        b.if_else(must_look, &[Type::I1], look, decide)[0]
    }

    /// A member that has come to a later ordered place, or to its end, has gone past this one.
    fn have_members_arrived(&self, b: &mut Builder, bank: Value, state: Value) -> Value {
        let here = b.shli(state, 1);
        let item = item_number(b);
        let first = b.andi(item, -(self.subgroups.lanes as i64));
        let end = b.addi(first, self.subgroups.lanes as i64);
        let count = item_count(b);
        let end = b.minui(end, count);
        let start = [first, self.members.load(b), b.bool(true)];
        let last = b.do_while(&start, |b, state| {
            let (other, members) = (state[0], state[1]);
            let entry = self.word(b, bank, self.entries, other);
            let entry = b.load(entry, Type::I32, 4);
            let is_here = b.cmpi(IntPredicate::Eq, entry, here);
            let is_later = b.cmpi(IntPredicate::Ugt, entry, here);
            let flag = b.andi(entry, 1);
            let is_ordered = b.cmpi(IntPredicate::Ne, flag, 0);
            let is_past = b.andi(is_later, is_ordered);
            let bit = b.andi(members, 1);
            let is_outsider = b.cmpi(IntPredicate::Eq, bit, 0);
            let has_arrived = b.ori(is_here, is_past);
            let is_fine = b.ori(has_arrived, is_outsider);
            let next = b.addi(other, 1);
            let has_more = b.cmpi(IntPredicate::Ult, next, end);
            (b.andi(is_fine, has_more), smallvec![next, b.shrui(members, 1), is_fine])
        });
        last[2]
    }

    fn is(&self, b: &mut Builder, kind: i64) -> Value {
        let own = self.kind.load(b);
        b.cmpi(IntPredicate::Eq, own, kind)
    }

    fn word(&self, b: &mut Builder, bank: Value, start: i64, index: Value) -> Value {
        let start = b.addi(bank, start);
        let position = b.addi(start, index);
        word_of(b, self.memory, position)
    }
}
