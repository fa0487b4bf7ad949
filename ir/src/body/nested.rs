//! The bodies of isolated ops, and how the two copies of such an op are kept alike.

use smallvec::SmallVec;

use super::{Body, Extra, IdRange, OpState};
use crate::{Loc, Op, Type, Value, Word};

/// What an isolated op and the root of its body have in common.
#[derive(PartialEq)]
struct Header {
    loc: Loc,
    attrs: Word,
    properties: SmallVec<[Word; 8]>,
}

impl Body {
    /// Makes the root of `body` an op of this one, in no block yet.
    pub fn adopt(&mut self, body: Body) -> Op {
        self.adopt_with(Box::new(body), &[], &[], &[])
    }

    /// [`adopt`](Self::adopt), for an isolated op that has operands or results.
    pub(crate) fn adopt_with(
        &mut self,
        body: Box<Body>,
        operands: &[Value],
        segments: &[u32],
        results: &[Type],
    ) -> Op {
        let root = body.root();
        let properties = body.properties(root);
        let attrs = body.attrs(root);
        let state = OpState::new(body.op_def(root), body.loc(root));
        let op = self.create(OpState { operands, segments, results, properties, attrs, ..state });
        self.ops[op].extra = self.extras.len() as u32;
        let body = Some(body);
        self.extras.push(Extra { edges: IdRange::new(0..0), regions: SmallVec::new(), body, taken_at: 0 });
        self.has_adopted = true;
        op
    }

    /// The inside of the isolated op `op`, unless it is [taken](Self::take_body).
    #[inline]
    pub fn body(&self, op: Op) -> Option<&Body> {
        self.extra(op)?.body.as_deref()
    }

    /// The isolated ops in this body, with their insides.
    pub fn bodies(&self) -> impl Iterator<Item = (Op, &Body)> {
        self.walk().take_while(|_| self.has_adopted).filter_map(|op| Some((op, self.body(op)?)))
    }

    /// About how many ops this body and those in it hold: the measure for sharing work among threads.
    pub fn size(&self) -> usize {
        let nested =
            self.extras.iter().take_while(|_| self.has_adopted).filter_map(|extra| extra.body.as_deref());
        self.op_bound() + nested.map(Self::size).sum::<usize>()
    }

    /// [Erases](Self::erase) `ops`. The bodies of isolated ones are freed on all threads.
    pub fn erase_all(&mut self, ops: &[Op]) {
        let bodies: Vec<_> = ops.iter().filter_map(|&op| self.take_body(op)).collect();
        ops.iter().for_each(|&op| self.erase(op));
        let size = bodies.iter().map(|body| body.size()).sum();
        self.map_parallel(bodies, size, drop);
    }

    /// Changes the inside of the isolated op `op`. The closure can also read this body.
    #[track_caller]
    pub fn edit_body<R>(&mut self, op: Op, edit: impl FnOnce(&mut Body, &Body) -> R) -> R {
        let mut body = self.take_body(op).expect("an isolated op whose body is in place");
        let result = edit(&mut body, self);
        self.put_body(op, body);
        result
    }

    /// Takes the inside of `op` out, so that both can be worked on. It must be put back, or `op` erased.
    pub fn take_body(&mut self, op: Op) -> Option<Box<Body>> {
        let extra = self.extra_mut(op)?;
        extra.taken_at = extra.body.as_ref()?.version.any;
        extra.body.take()
    }

    /// Makes `body` the inside of `op`, which takes over its root's location, properties and attributes.
    pub fn put_body(&mut self, op: Op, body: Box<Body>) {
        debug_assert!(std::ptr::eq(self.op_def(op), body.op_def(body.root())));
        self.set_header(op, &body.header(body.root()));
        if self.extra(op).is_some_and(|extra| extra.taken_at != body.version.any) {
            self.changed();
        }
        self.extra_mut(op).expect("an isolated op").body = Some(body);
    }

    pub(super) fn header_changed(&mut self, op: Op) {
        self.touch(op);
        if let Some(mut body) = self.take_body(op) {
            body.set_header(body.root(), &self.header(op));
            self.put_body(op, body);
        }
    }

    fn header(&self, op: Op) -> Header {
        Header { loc: self.loc(op), attrs: self.ops[op].attrs, properties: self.properties(op).into() }
    }

    fn set_header(&mut self, op: Op, header: &Header) {
        if self.header(op) != *header {
            let data = &mut self.ops[op];
            (data.loc, data.attrs) = (header.loc, header.attrs);
            self.words[data.words as usize..][..header.properties.len()].copy_from_slice(&header.properties);
            self.touch(op);
        }
    }
}
