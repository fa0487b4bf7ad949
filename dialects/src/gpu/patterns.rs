//! Folds, and what `canonicalize` does to `gpu` ops.

use kopt_ir::{Attr, Body, Builder, Canonicalize, Fold, Folded, Op, Rewrite, Type, Values};

use super::{
    AllReduce, Alloc, Barrier, Dealloc, Launch, Memcpy, Memset, SubgroupBroadcast, SubgroupReduce, Wait,
};
use crate::Build;
use crate::memref::{self, skip_cast, skips_casts};

skips_casts!(Dealloc, Memset);

impl Canonicalize for Memcpy {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_cast) || b.apply(self, dead_copy)
    }
}

/// A copy into a new buffer that is then only freed. Its token, if it has one, becomes the one that it waits for.
fn dead_copy(op: Memcpy, ir: &Body) -> Option<impl Rewrite + use<>> {
    let buffer = op.dst(ir);
    let maker = ir.defining_op(buffer)?;
    let is_blind = |user: Op| user == *op || ir.is::<Dealloc>(user) || ir.is::<memref::Dealloc>(user);
    let tokens = Values::from_slice(op.async_dependencies(ir));
    let is_dead = (ir.is::<Alloc>(maker) || ir.is::<memref::Alloc>(maker)) && ir.users(buffer).all(is_blind);
    (is_dead && tokens.len() == ir.results(*op).len())
        .then_some(move |b: &mut Builder| b.replace(op, &tokens))
}

impl Canonicalize for Barrier {
    /// Of two barriers in a row, one is enough, unless each may meet a barrier elsewhere.
    fn canonicalize(self, b: &mut Builder) -> bool {
        let is_same = |next: Op| {
            b.is::<Self>(next) && b.properties(next) == b.properties(*self) && b.attrs(next) == b.attrs(*self)
        };
        let is_redundant = !self.unaligned(b) && b.next_op(*self).is_some_and(is_same);
        is_redundant.then(|| b.erase(self)).is_some()
    }
}

impl Canonicalize for Launch {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, only_id)
    }
}

/// In a dimension of size one, the id is zero.
fn only_id(op: Launch, ir: &Body) -> Option<impl Rewrite + use<>> {
    let entry = ir.first_block(op.body(ir))?;
    let sizes = [op.grid_x(ir), op.grid_y(ir), op.grid_z(ir), op.block_x(ir), op.block_y(ir), op.block_z(ir)];
    let is_zero = |(&id, size)| (ir.is_used(id) && ir.const_i64(size) == Some(1)).then_some(id);
    let ids: Values = ir.args(entry).iter().zip(sizes).filter_map(is_zero).collect();
    (!ids.is_empty()).then_some(move |b: &mut Builder| {
        let start = b.start_of(entry);
        let zero = b.at(start).int(Type::INDEX, 0);
        ids.into_iter().for_each(|id| b.replace_uses(id, zero));
    })
}

/// Whether `op` stands in the first block of a launch, which every work-item runs.
fn is_run_by_all(ir: &Body, op: Op) -> bool {
    ir.is_entry(ir.block_of(op)) && ir.parent_op(op).is_some_and(|parent| ir.is::<Launch>(parent))
}

impl Canonicalize for AllReduce {
    fn canonicalize(self, b: &mut Builder) -> bool {
        (!self.uniform(b) && is_run_by_all(b, *self)).then(|| self.set_uniform(b, true)).is_some()
    }
}

impl Canonicalize for SubgroupReduce {
    fn canonicalize(self, b: &mut Builder) -> bool {
        (!self.uniform(b) && is_run_by_all(b, *self)).then(|| self.set_uniform(b, true)).is_some()
    }
}

impl Fold for SubgroupReduce {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        (self.cluster_size(ir) == Some(1)).then(|| self.value(ir).into())
    }
}

impl Fold for SubgroupBroadcast {
    /// Lanes that ran one broadcast together agree on its result. After a loop that they leave in
    /// different iterations they need not, so the two must share a block.
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let first = ir.def::<Self>(self.value(ir))?;
        (ir.parent_block(*first) == ir.parent_block(*self)).then(|| self.value(ir).into())
    }
}

impl Canonicalize for Wait {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, finished_dependencies) || b.apply(self, idle_wait)
    }
}

/// The token of a wait for nothing is ready at once.
fn finished_dependencies(op: Wait, ir: &Body) -> Option<impl Rewrite + use<>> {
    let is_pending =
        |&token: &_| ir.def::<Wait>(token).is_none_or(|wait| !wait.async_dependencies(ir).is_empty());
    let pending: Values = op.async_dependencies(ir).iter().copied().filter(is_pending).collect();
    (pending.len() < op.async_dependencies(ir).len())
        .then_some(move |b: &mut Builder| b.set_operand_group(*op, 0, &pending))
}

/// A wait that blocks on nothing, that only passes one token on, or whose token nobody uses.
fn idle_wait(op: Wait, ir: &Body) -> Option<impl Rewrite + use<>> {
    let stand_in = match (op.async_dependencies(ir), op.async_token(ir)) {
        ([], None) => None,
        (&[only], Some(token)) if only != token => Some(only),
        (_, Some(token)) if !ir.is_used(token) => None,
        _ => return None,
    };
    Some(move |b: &mut Builder| match stand_in {
        Some(token) => b.replace(op, &[token]),
        None => b.erase(op),
    })
}
