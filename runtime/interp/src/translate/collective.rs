//! Steps that involve other work-items. An op that takes them has the trait `CONVERGENT`.

use kopt_dialects::arith::IntBinary::RemUI;

use super::Translator;
use crate::code::{Builtin, Inst, Party, Regs};

/// The work-items that run an op together.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Group {
    /// All of the workgroup, numbered with x varying fastest. It is a fault if some do not reach the op.
    Workgroup,
    /// The lanes of the subgroup that reach the op together.
    ActiveLanes,
    /// The lanes of the subgroup whose bits are set in this mask of 64 bits.
    Lanes(Regs),
}

impl Group {
    fn party(self) -> Party {
        match self {
            Self::Workgroup => Party::Workgroup { allows_exits: false, unaligned: false },
            Self::ActiveLanes => Party::ActiveLanes,
            Self::Lanes(mask) => Party::Lanes(mask.first),
        }
    }
}

/// The values that a [`Group`] has offered each other. They last until the next exchange or barrier.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    own: Regs,
}

impl Translator<'_, '_> {
    pub(crate) fn builtin(&mut self, which: Builtin) -> Regs {
        self.emit(64, |to| Inst::Builtin { to, which })
    }

    /// The work-item's position in its subgroup, in 64 bits.
    pub fn lane_id(&mut self) -> Regs {
        let item = self.builtin(Builtin::LinearId);
        let size = self.subgroup_size();
        self.int(RemUI, item, size)
    }

    /// The number of lanes in a full subgroup, in 64 bits.
    pub fn subgroup_size(&mut self) -> Regs {
        self.builtin(Builtin::SubgroupSize)
    }

    /// Waits for `group`, and orders their earlier memory accesses before their later ones.
    pub fn barrier(&mut self, group: Group) {
        self.meet(group, Regs::NOTHING, true);
    }

    /// Waits for `group`, and offers them `value`, which may be a vector. It orders no memory access.
    pub fn exchange(&mut self, group: Group, value: Regs) -> Exchange {
        self.meet(group, value, false)
    }

    /// An exchange, which with `orders` is a barrier too.
    pub(crate) fn meet(&mut self, group: Group, value: Regs, orders: bool) -> Exchange {
        self.push(Inst::Meet { party: group.party(), shown: value, orders });
        Exchange { own: value }
    }

    /// What the work-item with the number `member` offered. It is poison if that one took no part.
    pub fn receive(&mut self, exchange: Exchange, member: Regs) -> Regs {
        let to = self.fresh(exchange.own.lanes, exchange.own.width);
        self.push(Inst::Peek { to, member: member.first });
        to
    }

    /// A mask of 64 bits: the lanes that took part in an exchange within a subgroup.
    pub fn participants(&mut self, _: Exchange) -> Regs {
        self.emit(64, |to| Inst::Attendance { to, voted: false })
    }

    /// The lanes that offered true.
    pub(crate) fn ballot(&mut self, _: Exchange) -> Regs {
        self.emit(64, |to| Inst::Attendance { to, voted: true })
    }
}
