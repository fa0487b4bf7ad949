//! Questions about what an op is and does, answered from its declaration.

use std::any::Any;
use std::ops::Range;

use super::Body;
use crate::op::{Caster, group_range};
use crate::{
    ApInt, Attr, ConditionalEffects, Diagnostic, Effects, IdRange, Op, OpKind, Speculation, Traits, Value,
    Word, builtin,
};

/// The attribute that marks a call, or a function, as free of convergent ops.
const NOT_CONVERGENT: &str = "noconvergent";

impl Body {
    /// The name of `op`, such as `arith.addi`.
    pub fn name(&self, op: Op) -> &str {
        match self.cast::<builtin::Unregistered>(op) {
            Some(unknown) => unknown.name(self).as_str(self),
            None => self.op_def(op).name,
        }
    }

    /// An error about `op` that starts with its name.
    pub fn error(&self, op: impl Into<Op>, message: impl std::fmt::Display) -> Diagnostic {
        let op = op.into();
        Diagnostic::error(self.loc(op), format!("'{}' op {message}", self.name(op)))
    }

    /// Whether `op` is a `K`.
    #[inline]
    pub fn is<K: OpKind>(&self, op: Op) -> bool {
        std::ptr::eq(self.op_def(op), K::def())
    }

    /// `op` as a `K`, if it is one.
    #[inline]
    pub fn cast<K: OpKind>(&self, op: Op) -> Option<K> {
        self.is::<K>(op).then(|| K::wrap(op))
    }

    /// The op that defines `value`, if it is a `K`.
    #[inline]
    pub fn def<K: OpKind>(&self, value: Value) -> Option<K> {
        self.cast(self.defining_op(value)?)
    }

    /// Every `K` inside the root, in the order of [`walk`](Self::walk).
    pub fn find_all<K: OpKind>(&self) -> Vec<K> {
        self.walk().filter_map(|op| self.cast(op)).collect()
    }

    /// Whether `op` has all of `traits`.
    #[inline]
    pub fn has(&self, op: Op, traits: Traits) -> bool {
        self.op_def(op).traits.contains(traits)
    }

    /// Which member of the family `F` `op` is, such as which binary operation on integers.
    #[inline]
    pub fn family<F: Any + Copy>(&self, op: Op) -> Option<F> {
        self.op_def(op).fact().copied()
    }

    /// `op` through the interface `I`, a `dyn Trait` that its declaration lists under `implements`, or that
    /// was [attached](crate::Registry::with_interface) to it.
    #[inline]
    pub fn interface<I: ?Sized + 'static>(&self, op: Op) -> Option<Box<I>> {
        let def = self.op_def(op);
        match def.fact::<Caster<I>>() {
            Some(caster) => Some(caster.0(op)),
            None => Some(self.registry().interfaces.table::<I>()?.get(def)?(op)),
        }
    }

    /// The property `name` if it is an attribute, or else the undeclared attribute of that name.
    pub fn named_attr(&self, op: Op, name: &str) -> Option<Attr> {
        let def = self.op_def(op);
        match def.property_index(name) {
            Some(index) => self.properties(op)[index].attr().filter(|_| def.properties[index].kind.is_attr()),
            None => self.attr(op, name),
        }
    }

    /// Sets or removes what [`named_attr`](Self::named_attr) reads.
    pub fn set_named_attr(&mut self, op: Op, name: &str, value: Option<Attr>) {
        match self.op_def(op).property_index(name) {
            Some(index) => self.set_property(op, index, Word::of_attr(value)),
            None => self.set_attr(op, name, value),
        }
    }

    /// The declared group of operands number `group`.
    #[inline(always)]
    pub fn operand_group(&self, op: Op, group: usize) -> &[Value] {
        let def = self.op_def(op);
        let all = self.operands(op);
        // At most one group varies, so with a value for each group it has one too.
        if all.len() == def.operands.len() && !def.has_segments && def.successors.is_empty() {
            return std::slice::from_ref(&all[group]);
        }
        &all[self.operand_group_range(op, group)]
    }

    /// The positions of the declared group of operands number `group`.
    #[inline]
    pub fn operand_group_range(&self, op: Op, group: usize) -> Range<usize> {
        let def = self.op_def(op);
        if !def.has_segments {
            return group_range(def.operands, group, self.own_operands(op).len());
        }
        let sizes = self.segments(op);
        let start = sizes[..group].iter().map(|size| size.0 as usize).sum();
        start..start + sizes[group].0 as usize
    }

    /// The declared group of results number `group`.
    #[inline]
    pub fn result_group(&self, op: Op, group: usize) -> IdRange<Value> {
        self.results(op).slice(group_range(self.op_def(op).results, group, self.results(op).len()))
    }

    /// The constant that `value` is.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<Attr> {
        let op = self.defining_op(value)?;
        if self.has(op, Traits::CONSTANT) { self.words[self.ops[op].words as usize].attr() } else { None }
    }

    /// The integer constant that `value` is.
    #[inline]
    pub fn const_int(&self, value: Value) -> Option<&ApInt> {
        self.constant(value)?.as_int(self)
    }

    /// The integer constant that `value` is, read as signed, if it fits.
    pub fn const_i64(&self, value: Value) -> Option<i64> {
        self.const_int(value)?.to_i64()
    }

    /// The integer constant that `value` is, read as unsigned, if it fits.
    pub fn const_u64(&self, value: Value) -> Option<u64> {
        self.const_int(value)?.to_u64()
    }

    /// What `op` itself may do, apart from the ops in its regions.
    #[inline]
    pub fn own_effects(&self, op: Op) -> Effects {
        let declared = self.op_def(op).effects;
        if declared.is_empty() { declared } else { self.conditional_effects(op).unwrap_or(declared) }
    }

    #[inline(never)]
    fn conditional_effects(&self, op: Op) -> Option<Effects> {
        self.interface::<dyn ConditionalEffects>(op).map(|op| op.effects(self))
    }

    /// What `op` and the ops in its regions may do.
    #[inline]
    pub fn effects(&self, op: Op) -> Effects {
        if self.regions(op).is_empty() {
            return self.own_effects(op);
        }
        let mut effects = Effects::empty();
        for inner in self.walk_op(op) {
            effects |= self.own_effects(inner);
            if effects.is_all() {
                break;
            }
        }
        effects
    }

    /// Whether `op` could go if its results were unused: it at most reads and allocates.
    pub fn is_removable(&self, op: Op) -> bool {
        let harmless = |op| (Effects::READ | Effects::ALLOCATE).contains(self.own_effects(op));
        !self.op_def(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && harmless(op)
            && (self.regions(op).is_empty() || self.walk_op(op).all(harmless))
    }

    /// Whether `op` is [removable](Self::is_removable) and its results are unused.
    #[inline]
    pub fn is_dead(&self, op: Op) -> bool {
        !self.results(op).iter().any(|result| self.is_used(result)) && self.is_removable(op)
    }

    /// Whether `op` may run where it otherwise would not: it has no effect and cannot fail or hang.
    pub fn is_speculatable(&self, op: Op) -> bool {
        self.walk_op(op).all(|op| {
            self.has(op, Traits::PURE)
                || self.interface::<dyn Speculation>(op).is_some_and(|op| op.is_speculatable(self))
        })
    }

    /// Whether it matters which work-items run `op` together. Such an op must not be duplicated
    /// onto different paths, merged across blocks, or moved under or out from under a condition.
    ///
    /// Front ends forget to say so, so a call counts until it is [marked](Self::mark_not_convergent).
    pub fn is_convergent(&self, op: Op) -> bool {
        self.walk_op(op).any(|op| {
            let traits = self.op_def(op).traits;
            traits.contains(Traits::CONVERGENT)
                || traits.intersects(Traits::CALL | Traits::UNREGISTERED)
                    && !self.is_marked_not_convergent(op)
        })
    }

    /// Records that the call or function `op` reaches no convergent op.
    pub fn mark_not_convergent(&mut self, op: Op) {
        self.set_attr(op, NOT_CONVERGENT, Attr::unit(self));
    }

    /// Whether the call or function `op` is known to reach no convergent op.
    pub fn is_marked_not_convergent(&self, op: Op) -> bool {
        self.attr(op, NOT_CONVERGENT).is_some()
    }
}
