//! Making ops at a place, with a location.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::{Attr, Block, Body, Known, Loc, Op, OpDef, OpState, Point, Traits, Type, Value, Values};

/// A body with a place where new ops go and the location that they get. It dereferences to the body.
pub struct Builder<'a> {
    ir: &'a mut Body,
    /// Where the next op goes.
    pub point: Point,
    /// The location that it gets.
    pub loc: Loc,
}

/// What a pattern does once it has matched. It cannot fail, so there is nothing to roll back.
pub trait Rewrite: FnOnce(&mut Builder) {}

impl<F: FnOnce(&mut Builder)> Rewrite for F {}

impl<'a> Builder<'a> {
    /// A builder at `point`.
    pub fn new(ir: &'a mut Body, point: Point, loc: Loc) -> Self {
        Self { ir, point, loc }
    }

    /// A builder before `op`, at its location.
    pub fn before(ir: &'a mut Body, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { point: Point::Before(op), loc: ir.loc(op), ir }
    }

    /// A builder at the end of `block`.
    pub fn at_end(ir: &'a mut Body, block: Block, loc: Loc) -> Self {
        Self::new(ir, Point::End(block), loc)
    }

    /// A builder at another place, with this one's location.
    pub fn at(&mut self, point: Point) -> Builder<'_> {
        Builder::new(self.ir, point, self.loc)
    }

    /// The block where the next op goes.
    pub fn block(&self) -> Block {
        self.block_at(self.point)
    }

    /// Makes the op `state` here. An isolated op gets a body of its own, with empty regions.
    #[inline]
    pub fn build(&mut self, state: OpState) -> Op {
        let op = if state.def.traits.contains(Traits::ISOLATED) {
            let root = OpState { operands: &[], results: &[], ..state };
            self.ir.adopt_with(
                Box::new(Body::new(self.ir, root)),
                state.operands,
                state.segments,
                state.results,
            )
        } else {
            self.ir.create(state)
        };
        self.ir.insert(op, self.point);
        op
    }

    /// Makes an op that has only operands and results, and default properties.
    pub fn build_plain(&mut self, def: &'static OpDef, operands: &[Value], results: &[Type]) -> Op {
        self.build(OpState { operands, results, ..OpState::new(def, self.loc) })
    }

    /// Makes an op like `op`, which has no successors, with other operands and result types.
    /// `operands` has one list for each declared group. The regions of `op` move to the new op.
    pub fn rebuild(&mut self, op: Op, operands: &[&[Value]], results: &[Type]) -> Op {
        let segments: SmallVec<[u32; 4]> = operands.iter().map(|group| group.len() as u32).collect();
        let operands: Values = operands.iter().copied().flatten().copied().collect();
        let properties: SmallVec<[_; 8]> = self.properties(op).into();
        let mut regions: SmallVec<[_; 2]> = self.regions(op).into();
        for region in &mut regions {
            let old = std::mem::replace(region, self.new_region());
            self.move_blocks(old, *region, None);
        }
        let state = OpState { attrs: self.attrs(op), ..OpState::new(self.op_def(op), self.loc) };
        let segments = &*segments;
        let properties = &*properties;
        let regions = &*regions;
        self.build(OpState { operands: &operands, segments, results, properties, regions, ..state })
    }

    /// Makes the constant `value` of type `ty`, if a registered dialect can.
    pub fn materialize(&mut self, value: Attr, ty: Type) -> Option<Value> {
        let count = self.registry().dialects().len();
        (0..count).find_map(|index| self.registry().dialects()[index].constant?(self, value, ty))
    }

    /// Makes a constant that `op` folded to, preferring the constant op of its own dialect.
    pub fn materialize_for(&mut self, op: &OpDef, value: Attr, ty: Type) -> Option<Value> {
        let own = self.registry().dialect(op.dialect()).and_then(|dialect| dialect.constant);
        own.and_then(|constant| constant(self, value, ty)).or_else(|| self.materialize(value, ty))
    }

    /// What the results of `op` fold to, with new constants made here. The op stays.
    pub fn fold(&mut self, op: Op) -> Option<Values> {
        let def = self.op_def(op);
        let fold = def.fold?;
        let folded = match *self.operands(op) {
            [input] => fold(op, self, &[self.constant(input)]),
            [lhs, rhs] => fold(op, self, &[self.constant(lhs), self.constant(rhs)]),
            ref all => {
                fold(op, self, &all.iter().map(|&value| self.constant(value)).collect::<SmallVec<[_; 4]>>())
            }
        }?;
        let results = self.results(op);
        let value = |(known, result): (Known, Value)| match known {
            // In a graph region or in unreachable code, an op can be its own operand.
            Known::Value(value) => (self.defining_op(value) != Some(op)).then_some(value),
            Known::Constant(constant) => self.materialize_for(def, constant, self.ty(result)),
        };
        folded.0.into_iter().zip(results).map(value).collect()
    }

    /// What the op that was just built for `value` folds to, in which case it is erased; or else `value`.
    pub fn folded(&mut self, value: Value) -> Value {
        let Some(op) = self.defining_op(value).filter(|&op| self.results(op).len() == 1) else {
            return value;
        };
        let Some(folded) = self.fold(op) else { return value };
        self.replace(op, &folded);
        folded[0]
    }

    /// Gives the users of `op`'s results `values` instead, and erases it.
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.step_past(op);
        self.ir.replace_op(op, values);
    }

    /// Erases `op`. If the builder stood before it, it now stands where the op was.
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.step_past(op);
        self.ir.erase(op);
    }

    fn step_past(&mut self, op: Op) {
        if self.point == Point::Before(op) {
            self.point = self.after(op);
        }
    }

    /// Rewrites `op` if `pattern`, which only reads, matches it.
    #[inline]
    pub fn apply<K, R: Rewrite>(&mut self, op: K, pattern: impl FnOnce(K, &Body) -> Option<R>) -> bool {
        pattern(op, self).map(|rewrite| rewrite(self)).is_some()
    }
}

impl Deref for Builder<'_> {
    type Target = Body;

    #[inline]
    fn deref(&self) -> &Body {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Body {
        self.ir
    }
}
