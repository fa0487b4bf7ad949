//! Making and erasing ops, and their own parts: results, properties, attributes and regions.

use super::{Body, Cached, ERASED, Extra, IdRange, Op, OpData, Owner, ValueData};
use crate::{Attr, Block, Ident, Loc, OpDef, Region, Type, Types, Value, Word};

/// All the parts of an op that is about to be made.
#[derive(Clone, Copy)]
pub struct OpState<'a> {
    /// What op it is.
    pub def: &'static OpDef,
    /// Where it came from.
    pub loc: Loc,
    /// Its own operands, then the arguments of each successor.
    pub operands: &'a [Value],
    /// The size of each declared group of operands; read only if [`OpDef::has_segments`].
    pub segments: &'a [u32],
    /// The types of its results.
    pub results: &'a [Type],
    /// Its properties in declared order; those past the end take their defaults.
    pub properties: &'a [Word],
    /// The dictionary of its other attributes.
    pub attrs: Option<Attr>,
    /// Each successor, with the number of arguments that it is passed.
    pub successors: &'a [(Block, u32)],
    /// Regions that no op owns yet.
    pub regions: &'a [Region],
}

impl OpState<'_> {
    /// An op with no parts.
    pub fn new(def: &'static OpDef, loc: Loc) -> Self {
        Self {
            def,
            loc,
            operands: &[],
            segments: &[],
            results: &[],
            properties: &[],
            attrs: None,
            successors: &[],
            regions: &[],
        }
    }
}

impl Body {
    /// Makes an op that is in no block yet. An isolated op comes from [`adopt`](Self::adopt) instead.
    pub fn create(&mut self, state: OpState) -> Op {
        let op = crate::Id::from_index(self.ops.len());
        let words = self.words.len() as u32;
        for (index, property) in state.def.properties.iter().enumerate() {
            self.words.push(state.properties.get(index).copied().unwrap_or(property.default));
        }
        if state.def.has_segments {
            assert_eq!(state.segments.len(), state.def.operands.len());
            self.words.extend(state.segments.iter().map(|&size| Word(size)));
        }
        let first_result = self.values.len();
        for &ty in state.results {
            self.values.push(ValueData { ty, owner: Owner::Op(op), first_use: None });
        }
        let operands = self.new_operands(op, state.operands);
        let mut extra = u32::MAX;
        if !state.successors.is_empty() || !state.regions.is_empty() {
            extra = self.extras.len() as u32;
            let edges = self.new_edges(op, state.successors, state.operands.len());
            self.extras.push(Extra { edges, regions: state.regions.into(), body: None, taken_at: 0 });
            for &region in state.regions {
                debug_assert!(self.regions[region].op.is_none());
                self.regions[region].op = Some(op);
            }
        }
        self.ops.push(OpData {
            def: state.def,
            block: None,
            prev: None,
            next: None,
            order: Cached::default(),
            loc: state.loc,
            attrs: Word::of_attr(state.attrs.filter(|dict| dict.as_dict(self) != Some(&[]))),
            operands,
            results: IdRange::new(first_result..self.values.len()),
            words,
            extra,
        })
    }

    /// Makes room for `ops` more ops of the usual size.
    pub(crate) fn reserve(&mut self, ops: usize) {
        self.ops.0.reserve(ops);
        self.values.0.reserve(ops);
        self.operands.0.reserve(2 * ops);
        self.use_links.0.reserve(2 * ops);
        self.words.reserve(2 * ops);
    }

    /// Erases `op` and everything in it. Whatever still uses its results must be erased too.
    pub fn erase(&mut self, op: Op) {
        self.detach(op);
        if self.regions(op).is_empty() {
            return self.release(op);
        }
        for inner in self.walk_op(op).collect::<Vec<_>>() {
            self.release(inner);
        }
    }

    fn release(&mut self, op: Op) {
        if self.is_erased(op) {
            return;
        }
        self.drop_operands(op);
        self.drop_edges(op);
        if let Some(extra) = self.extra_mut(op) {
            extra.body = None;
        }
        self.ops[op].order.set(ERASED);
        self.changed();
    }

    /// Gives the users of `op`'s results `values` instead, and erases it.
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        assert_eq!(self.results(op).len(), values.len(), "one value for each result of {}", self.name(op));
        for (old, &new) in self.results(op).iter().zip(values) {
            self.replace_uses(old, new);
        }
        self.erase(op);
    }

    /// Whether `op`, or an op around it, was erased.
    #[inline]
    pub fn is_erased(&self, op: Op) -> bool {
        self.ops[op].order.get() == ERASED
    }

    /// What kind of op this is.
    #[inline]
    pub fn op_def(&self, op: Op) -> &'static OpDef {
        self.ops[op].def
    }

    /// Where `op` came from.
    #[inline]
    pub fn loc(&self, op: Op) -> Loc {
        self.ops[op].loc
    }

    /// Changes where `op` came from.
    pub fn set_loc(&mut self, op: Op, loc: Loc) {
        self.ops[op].loc = loc;
        self.header_changed(op);
    }

    /// The results of `op`.
    #[inline]
    pub fn results(&self, op: Op) -> IdRange<Value> {
        self.ops[op].results
    }

    /// The first result of `op`.
    #[inline]
    #[track_caller]
    pub fn result(&self, op: Op) -> Value {
        self.results(op).at(0)
    }

    /// The types of `op`'s results.
    pub fn result_types(&self, op: Op) -> Types {
        self.results(op).iter().map(|result| self.ty(result)).collect()
    }

    /// The regions of `op`. Those of an isolated op are in its own [`body`](Self::body).
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.extra(op).map_or(&[], |extra| &extra.regions)
    }

    /// The properties of `op` in declared order, packed.
    #[inline]
    pub fn properties(&self, op: Op) -> &[Word] {
        let data = &self.ops[op];
        &self.words[data.words as usize..][..data.def.properties.len()]
    }

    /// Changes the property at `index` in declared order.
    pub fn set_property(&mut self, op: Op, index: usize, value: Word) {
        if self.properties(op)[index] != value {
            self.words[self.ops[op].words as usize + index] = value;
            self.header_changed(op);
        }
    }

    /// The size of each declared group of operands, if `op` [stores them](OpDef::has_segments).
    #[inline]
    pub fn segments(&self, op: Op) -> &[Word] {
        let data = &self.ops[op];
        let count = if data.def.has_segments { data.def.operands.len() } else { 0 };
        &self.words[data.words as usize + data.def.properties.len()..][..count]
    }

    /// The dictionary of the attributes that `op` does not declare; never an empty one.
    #[inline]
    pub fn attrs(&self, op: Op) -> Option<Attr> {
        self.ops[op].attrs.attr()
    }

    /// The entries of [`attrs`](Self::attrs).
    pub fn attr_entries(&self, op: Op) -> &[(Ident, Attr)] {
        self.attrs(op).and_then(|dict| dict.as_dict(self)).unwrap_or_default()
    }

    /// Replaces the dictionary of undeclared attributes.
    pub fn set_attrs(&mut self, op: Op, dict: Option<Attr>) {
        let word = Word::of_attr(dict.filter(|dict| dict.as_dict(self) != Some(&[])));
        if self.ops[op].attrs != word {
            self.ops[op].attrs = word;
            self.header_changed(op);
        }
    }

    /// The undeclared attribute `key`.
    #[inline]
    pub fn attr(&self, op: Op, key: &str) -> Option<Attr> {
        self.attrs(op)?.get(self, key)
    }

    /// Sets the undeclared attribute `key`, or removes it.
    pub fn set_attr(&mut self, op: Op, key: &str, value: impl Into<Option<Attr>>) {
        self.set_attrs(op, Some(Attr::dict_with(self, self.attrs(op), key, value.into())));
    }

    /// Whether `op` has no regions, successors or body, and is not the root.
    #[inline]
    pub(crate) fn is_leaf(&self, op: Op) -> bool {
        self.ops[op].extra == u32::MAX && op != self.root()
    }

    #[inline]
    pub(super) fn extra(&self, op: Op) -> Option<&Extra> {
        self.extras.get(self.ops[op].extra as usize)
    }

    pub(super) fn extra_mut(&mut self, op: Op) -> Option<&mut Extra> {
        self.extras.get_mut(self.ops[op].extra as usize)
    }
}
