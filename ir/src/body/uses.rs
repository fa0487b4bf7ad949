//! Values and operands. The uses of a value form a list that is threaded through the operands.

use super::{Body, Id, IdRange, Link, Owner, ValueData};
use crate::{Block, Loc, Op, Type, Types, Use, Value, Values, Word};

/// Where a value comes from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Def {
    /// The result of an op at this position.
    Result(Op, usize),
    /// The argument of a block at this position.
    Arg(Block, usize),
    /// Nowhere: a placeholder, or an argument that was removed.
    Detached,
}

impl Body {
    /// A value that nothing defines: a placeholder, or an argument for [`set_args`](Self::set_args).
    pub fn new_value(&mut self, ty: Type) -> Value {
        self.values.push(ValueData { ty, owner: Owner::Nobody, first_use: None })
    }

    /// The type of `value`.
    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    /// The types of `values`.
    pub fn types(&self, values: &[Value]) -> Types {
        values.iter().map(|&value| self.ty(value)).collect()
    }

    /// Changes the type of `value` in place; its definition and users must be made to agree.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        if std::mem::replace(&mut self.values[value].ty, ty) != ty {
            self.changed();
        }
    }

    /// Where `value` comes from.
    #[inline]
    pub fn origin(&self, value: Value) -> Def {
        match self.values[value].owner {
            Owner::Op(op) => Def::Result(op, value.index() - self.results(op).indices().start),
            Owner::Block(block, position) => Def::Arg(block, position as usize),
            Owner::Nobody => Def::Detached,
        }
    }

    /// The op that `value` is a result of.
    #[inline]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        if let Owner::Op(op) = self.values[value].owner { Some(op) } else { None }
    }

    /// The block that holds the definition of `value`.
    #[inline]
    pub fn defining_block(&self, value: Value) -> Option<Block> {
        match self.values[value].owner {
            Owner::Op(op) => self.ops[op].block,
            Owner::Block(block, _) => Some(block),
            Owner::Nobody => None,
        }
    }

    /// The location of the definition of `value`.
    pub fn value_loc(&self, value: Value) -> Loc {
        match self.values[value].owner {
            Owner::Op(op) => self.loc(op),
            Owner::Block(block, position) => self.blocks[block].arg_locs[position as usize],
            Owner::Nobody => Loc::UNKNOWN,
        }
    }

    /// All operands of `op`: its own, then the arguments of each successor.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Value] {
        &self.operands.0[self.ops[op].operands.indices()]
    }

    /// The operands of `op` that are not passed to a successor.
    #[inline]
    pub fn own_operands(&self, op: Op) -> &[Value] {
        let all = self.operands(op);
        match self.extra(op).and_then(|extra| extra.edges.iter().next()) {
            Some(first) => &all[..self.edges[first].first_arg as usize],
            None => all,
        }
    }

    /// The uses that are all operands of `op`.
    pub fn operand_uses(&self, op: Op) -> IdRange<Use> {
        self.ops[op].operands
    }

    /// The uses of `value`, newest first.
    #[inline]
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + '_ {
        std::iter::successors(self.values[value].first_use, |&operand| self.use_links[operand].next)
    }

    /// The op of each use of `value`.
    #[inline]
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> + '_ {
        self.uses(value).map(|operand| self.user(operand))
    }

    /// Whether anything uses `value`.
    #[inline]
    pub fn is_used(&self, value: Value) -> bool {
        self.values[value].first_use.is_some()
    }

    /// The only use of `value`, if it has exactly one.
    pub fn single_use(&self, value: Value) -> Option<Use> {
        self.values[value].first_use.filter(|&operand| self.use_links[operand].next.is_none())
    }

    /// The op that owns `operand`.
    #[inline]
    pub fn user(&self, operand: Use) -> Op {
        self.use_links[operand].owner
    }

    /// The value in `operand`.
    #[inline]
    pub fn used_value(&self, operand: Use) -> Value {
        self.operands[operand]
    }

    /// The position of `operand` among all operands of its op.
    pub fn use_position(&self, operand: Use) -> usize {
        operand.index() - self.ops[self.user(operand)].operands.indices().start
    }

    /// Puts `value` in `operand`.
    pub fn set_use(&mut self, operand: Use, value: Value) {
        if self.operands[operand] != value {
            self.unlink(operand);
            self.link(operand, value);
            self.touch(self.user(operand));
        }
    }

    /// Makes `value` the operand of `op` at `position`.
    pub fn set_operand(&mut self, op: Op, position: usize, value: Value) {
        self.set_use(self.ops[op].operands.at(position), value);
    }

    /// Replaces the declared group of operands number `group` with `values`.
    pub fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) {
        self.splice_operands(op, self.operand_group_range(op, group), values, 0);
        let data = &self.ops[op];
        if data.def.has_segments {
            self.words[data.words as usize + data.def.properties.len() + group] = Word(values.len() as u32);
        }
    }

    /// Makes every use of `old` a use of `new`.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        while let Some(operand) = self.values[old].first_use.filter(|_| old != new) {
            self.set_use(operand, new);
        }
    }

    /// Makes the uses of `old` that `wanted` picks uses of `new`.
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut wanted: impl FnMut(&Self, Use) -> bool) {
        let mut next = self.values[old].first_use;
        while let Some(operand) = next {
            next = self.use_links[operand].next;
            if wanted(self, operand) {
                self.set_use(operand, new);
            }
        }
    }

    /// Replaces the operands in `range`; the arguments of successors from `first_moved` on lie behind it.
    pub(super) fn splice_operands(
        &mut self,
        op: Op,
        range: std::ops::Range<usize>,
        values: &[Value],
        first_moved: usize,
    ) {
        if range.len() == values.len() {
            return range.zip(values).for_each(|(position, &value)| self.set_operand(op, position, value));
        }
        let old = self.operands(op);
        let operands = self.ops[op].operands.indices();
        let new: Values =
            [&old[..range.start], values, &old[range.end..]].into_iter().flatten().copied().collect();
        self.drop_operands(op);
        self.ops[op].operands = if new.len() <= operands.len() {
            let kept = IdRange::new(operands.start..operands.start + new.len());
            kept.iter().zip(new).for_each(|(operand, value)| self.link(operand, value));
            kept
        } else {
            self.new_operands(op, &new)
        };
        for edge in self.edges(op).iter().skip(first_moved) {
            let first_arg = &mut self.edges[edge].first_arg;
            *first_arg = *first_arg + values.len() as u32 - range.len() as u32;
        }
        self.touch(op);
    }

    #[inline(always)]
    pub(super) fn new_operands(&mut self, owner: Op, values: &[Value]) -> IdRange<Use> {
        let start = self.operands.len();
        for &value in values {
            let operand = self.operands.push(value);
            let next = self.values[value].first_use.replace(operand);
            self.use_links.push(Link { owner, prev: None, next });
            if let Some(next) = next {
                self.use_links[next].prev = Some(operand);
            }
        }
        IdRange::new(start..self.operands.len())
    }

    pub(super) fn drop_operands(&mut self, op: Op) {
        for operand in std::mem::replace(&mut self.ops[op].operands, IdRange::new(0..0)) {
            self.unlink(operand);
        }
    }

    #[inline]
    fn link(&mut self, operand: Use, value: Value) {
        self.operands[operand] = value;
        let next = self.values[value].first_use.replace(operand);
        (self.use_links[operand].prev, self.use_links[operand].next) = (None, next);
        if let Some(next) = next {
            self.use_links[next].prev = Some(operand);
        }
    }

    #[inline]
    fn unlink(&mut self, operand: Use) {
        let Link { prev, next, .. } = self.use_links[operand];
        let value = self.operands[operand];
        match prev {
            Some(prev) => self.use_links[prev].next = next,
            None => self.values[value].first_use = next,
        }
        if let Some(next) = next {
            self.use_links[next].prev = prev;
        }
        // A definition that loses its last use may now be dead.
        if let (Some(journal), None, None, Owner::Op(op)) =
            (&mut self.journal, prev, next, self.values[value].owner)
        {
            journal.push(op);
        }
    }
}
