//! The control-flow graph: block arguments, and the edges that pass values to them.

use smallvec::SmallVec;

use super::{Body, EdgeData, Id, IdRange, Link, Owner};
use crate::{Block, Edge, Loc, Op, Type, Use, Value, Values};

impl Body {
    /// The arguments of `block`.
    #[inline]
    pub fn args(&self, block: Block) -> &[Value] {
        &self.blocks[block].args
    }

    /// Appends an argument to `block`. The incoming edges are the caller's to extend.
    pub fn add_arg(&mut self, block: Block, ty: Type, loc: Loc) -> Value {
        let value = self.new_value(ty);
        let data = &mut self.blocks[block];
        self.values[value].owner = Owner::Block(block, data.args.len() as u32);
        data.args.push(value);
        data.arg_locs.push(loc);
        self.changed();
        value
    }

    /// Changes the location of a block argument.
    pub fn set_arg_loc(&mut self, arg: Value, loc: Loc) {
        if let Owner::Block(block, position) = self.values[arg].owner {
            self.blocks[block].arg_locs[position as usize] = loc;
            self.changed();
        }
    }

    /// Makes `args`, which are its own arguments or detached values, the arguments of `block`.
    /// Those that are left out become detached. The incoming edges stay as they are.
    pub fn set_args(&mut self, block: Block, args: &[Value]) {
        let locs = args.iter().map(|&arg| self.value_loc(arg)).collect();
        for old in std::mem::replace(&mut self.blocks[block].args, args.into()) {
            self.values[old].owner = Owner::Nobody;
        }
        for (position, &arg) in args.iter().enumerate() {
            self.values[arg].owner = Owner::Block(block, position as u32);
        }
        self.blocks[block].arg_locs = locs;
        self.changed();
    }

    /// Removes the arguments of `block` that `keep` rejects, and what each incoming edge passes for them.
    pub fn retain_args(&mut self, block: Block, mut keep: impl FnMut(&Self, Value) -> bool) {
        let kept: SmallVec<[bool; 16]> = self.args(block).iter().map(|&arg| keep(self, arg)).collect();
        if kept.iter().all(|&kept| kept) {
            return;
        }
        let filter = |values: &[Value]| -> Values {
            values.iter().zip(&kept).filter_map(|(&value, &kept)| kept.then_some(value)).collect()
        };
        for edge in self.incoming(block).collect::<SmallVec<[_; 4]>>() {
            self.set_edge_args(edge, &filter(self.edge_args(edge)));
        }
        self.set_args(block, &filter(self.args(block)));
    }

    /// The outgoing edges of the terminator `op`.
    #[inline]
    pub fn edges(&self, op: Op) -> IdRange<Edge> {
        self.extra(op).map_or(IdRange::new(0..0), |extra| extra.edges)
    }

    /// The block that each edge of `op` leads to.
    #[inline]
    pub fn targets(&self, op: Op) -> &[Block] {
        &self.targets.0[self.edges(op).indices()]
    }

    /// The block that each edge out of `block` leads to; one may be there twice.
    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        self.last_op(block).map_or(&[], |last| self.targets(last))
    }

    /// The edges that lead to `block`.
    #[inline]
    pub fn incoming(&self, block: Block) -> impl Iterator<Item = Edge> + '_ {
        std::iter::successors(self.blocks[block].first_edge, |&edge| self.edges[edge].link.next)
    }

    /// The source of each edge that leads to `block`; one may be there twice.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        self.incoming(block).filter_map(|edge| self.parent_block(self.edge_op(edge)))
    }

    /// The only edge that leads to `block`, if there is exactly one.
    pub fn single_incoming(&self, block: Block) -> Option<Edge> {
        self.blocks[block].first_edge.filter(|&edge| self.edges[edge].link.next.is_none())
    }

    /// The terminator that `edge` belongs to.
    #[inline]
    pub fn edge_op(&self, edge: Edge) -> Op {
        self.edges[edge].link.owner
    }

    /// The block that `edge` leaves.
    pub fn edge_source(&self, edge: Edge) -> Block {
        self.block_of(self.edge_op(edge))
    }

    /// The block that `edge` leads to.
    #[inline]
    pub fn edge_target(&self, edge: Edge) -> Block {
        self.targets[edge]
    }

    /// The position of `edge` among those of its terminator.
    pub fn edge_position(&self, edge: Edge) -> usize {
        edge.index() - self.edges(self.edge_op(edge)).indices().start
    }

    /// The values that `edge` passes. An unregistered op passes none that we know of.
    pub fn edge_args(&self, edge: Edge) -> &[Value] {
        &self.operands(self.edge_op(edge))[self.edge_arg_range(edge)]
    }

    /// The block argument that the value in `operand` is passed to, if it is passed along an edge.
    pub fn receiving_arg(&self, operand: Use) -> Option<Value> {
        let edges = self.edges(self.user(operand));
        let position = self.use_position(operand);
        let started =
            self.edges.0[edges.indices()].partition_point(|edge| edge.first_arg as usize <= position);
        let edge = edges.at(started.checked_sub(1)?);
        self.args(self.edge_target(edge)).get(position - self.edges[edge].first_arg as usize).copied()
    }

    /// Replaces the values that `edge` passes. It costs the operands of the whole terminator.
    pub fn set_edge_args(&mut self, edge: Edge, values: &[Value]) {
        self.splice_operands(
            self.edge_op(edge),
            self.edge_arg_range(edge),
            values,
            self.edge_position(edge) + 1,
        );
    }

    /// Leads `edge` to `target`, with the same values.
    pub fn set_edge_target(&mut self, edge: Edge, target: Block) {
        self.unlink_edge(edge);
        self.link_edge(edge, target);
        self.touch(self.edge_op(edge));
    }

    fn edge_arg_range(&self, edge: Edge) -> std::ops::Range<usize> {
        let op = self.edge_op(edge);
        let is_last = edge.index() + 1 == self.edges(op).indices().end;
        let end =
            if is_last { self.operands(op).len() } else { self.edges.0[edge.index() + 1].first_arg as usize };
        self.edges[edge].first_arg as usize..end
    }

    pub(super) fn new_edges(
        &mut self,
        owner: Op,
        successors: &[(Block, u32)],
        operands: usize,
    ) -> IdRange<Edge> {
        let start = self.edges.len();
        let mut first_arg = operands as u32 - successors.iter().map(|&(_, count)| count).sum::<u32>();
        for &(target, count) in successors {
            self.targets.push(target);
            let edge = self.edges.push(EdgeData { link: Link { owner, prev: None, next: None }, first_arg });
            self.link_edge(edge, target);
            first_arg += count;
        }
        IdRange::new(start..self.edges.len())
    }

    pub(super) fn drop_edges(&mut self, op: Op) {
        let Some(extra) = self.extra_mut(op) else { return };
        for edge in std::mem::replace(&mut extra.edges, IdRange::new(0..0)) {
            self.unlink_edge(edge);
        }
    }

    fn link_edge(&mut self, edge: Edge, target: Block) {
        self.targets[edge] = target;
        let next = self.blocks[target].first_edge.replace(edge);
        (self.edges[edge].link.prev, self.edges[edge].link.next) = (None, next);
        if let Some(next) = next {
            self.edges[next].link.prev = Some(edge);
        }
        self.control_flow_changed();
    }

    fn unlink_edge(&mut self, edge: Edge) {
        let Link { prev, next, .. } = self.edges[edge].link;
        let target = self.targets[edge];
        match prev {
            Some(prev) => self.edges[prev].link.next = next,
            None => self.blocks[target].first_edge = next,
        }
        if let Some(next) = next {
            self.edges[next].link.prev = prev;
        }
        self.control_flow_changed();
        // The branch that is left may now be merged with its target.
        if let Some(only) = self.single_incoming(target) {
            self.touch(self.edge_op(only));
        }
    }
}
