//! Copying ops and blocks, within a body or from another one of the same context.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Body, OpState};
use crate::{Block, Op, Point, Region, Types, Value, Values, Word};

/// What the values and blocks of an original have become in its copy.
#[derive(Clone, Default)]
pub struct Mapping {
    /// The values; one that is absent stands for itself.
    pub values: FxHashMap<Value, Value>,
    /// The blocks; one that is absent stands for itself.
    pub blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// What `value` has become.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What `block` has become.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

struct Copier<'a> {
    ir: &'a mut Body,
    from: Option<&'a Body>,
    map: &'a mut Mapping,
    /// Originals whose ops are still to copy, with their copies.
    blocks: Vec<(Block, Block)>,
    /// Stands for the values of another body until their copies exist.
    placeholder: Option<Value>,
    /// Each copied op with the position and original of an operand that may be mapped later.
    operands: Vec<(Op, usize, Value)>,
}

impl Body {
    /// Copies `op` and all in it from the body `from`, or from this one, to `point`.
    /// Values from outside the op that belong to another body must be in `map`.
    pub fn clone_op(&mut self, from: Option<&Body>, op: Op, point: Point, map: &mut Mapping) -> Op {
        let mut copier = Copier::new(self, from, map);
        let copy = copier.op(op, point);
        copier.finish();
        copy
    }

    /// Copies `blocks` from the body `from`, or from this one, into `region` before `next` or last.
    /// Arguments and results get new entries in `map`. Returns the copies.
    pub fn clone_blocks(
        &mut self,
        from: Option<&Body>,
        blocks: &[Block],
        region: Region,
        next: Option<Block>,
        map: &mut Mapping,
    ) -> Vec<Block> {
        let mut copier = Copier::new(self, from, map);
        let copies = copier.blocks(blocks, region, next);
        copier.finish();
        copies
    }
}

impl<'a> Copier<'a> {
    fn new(ir: &'a mut Body, from: Option<&'a Body>, map: &'a mut Mapping) -> Self {
        Self { ir, from, map, blocks: Vec::new(), placeholder: None, operands: Vec::new() }
    }

    fn source(&self) -> &Body {
        self.from.unwrap_or(self.ir)
    }

    fn blocks(&mut self, blocks: &[Block], region: Region, next: Option<Block>) -> Vec<Block> {
        let copy = |&block: &Block| {
            let copy = self.ir.new_block();
            self.ir.insert_block(copy, region, next);
            for arg in Values::from_slice(self.source().args(block)) {
                let (ty, loc) = (self.source().ty(arg), self.source().value_loc(arg));
                self.map.values.insert(arg, self.ir.add_arg(copy, ty, loc));
            }
            self.map.blocks.insert(block, copy);
            self.blocks.push((block, copy));
            copy
        };
        let copies: Vec<_> = blocks.iter().map(copy).collect();
        // A mapping that is used again holds the last copy's values, which a later block must not see.
        let source = self.from.unwrap_or(self.ir);
        if blocks.len() > 1 {
            for result in blocks.iter().flat_map(|&block| source.ops(block)).flat_map(|op| source.results(op))
            {
                self.map.values.remove(&result);
            }
        }
        copies
    }

    fn op(&mut self, op: Op, point: Point) -> Op {
        let source = self.source();
        let (def, loc, attrs) = (source.op_def(op), source.loc(op), source.attrs(op));
        let properties: SmallVec<[Word; 8]> = source.properties(op).into();
        let segments: SmallVec<[u32; 4]> = source.segments(op).iter().map(|size| size.0).collect();
        let (results, old_results): (Types, _) = (source.result_types(op), source.results(op));
        let old_regions: SmallVec<[Region; 2]> = source.regions(op).into();
        let successor =
            |edge| (self.map.block(source.edge_target(edge)), source.edge_args(edge).len() as u32);
        let successors: SmallVec<[_; 2]> = source.edges(op).iter().map(successor).collect();
        let (mut operands, body) = (Values::from_slice(source.operands(op)), source.body(op).cloned());

        let copy = crate::Id::from_index(self.ir.op_bound());
        for (position, operand) in operands.iter_mut().enumerate() {
            *operand = self.map.values.get(operand).copied().unwrap_or_else(|| {
                self.operands.push((copy, position, *operand));
                match self.from {
                    Some(_) => *self.placeholder.get_or_insert_with(|| self.ir.new_value(crate::Type::NONE)),
                    None => *operand,
                }
            });
        }
        let regions: SmallVec<[Region; 2]> = old_regions.iter().map(|_| self.ir.new_region()).collect();
        let (operands, segments, results, properties) = (&*operands, &*segments, &*results, &*properties);
        let state = OpState {
            def,
            loc,
            operands,
            segments,
            results,
            properties,
            attrs,
            successors: &successors,
            regions: &regions,
        };
        match body {
            Some(body) => self.ir.adopt_with(body, operands, segments, results),
            None => self.ir.create(state),
        };
        self.ir.insert(copy, point);
        self.map.values.extend(old_results.iter().zip(self.ir.results(copy)));
        for (old, new) in old_regions.into_iter().zip(regions) {
            let blocks: SmallVec<[Block; 2]> = self.source().blocks(old).collect();
            self.blocks(&blocks, new, None);
        }
        copy
    }

    fn finish(mut self) {
        let mut done = 0;
        while let Some(&(block, copy)) = self.blocks.get(done) {
            let mut next = self.source().first_op(block);
            while let Some(op) = next {
                self.op(op, Point::End(copy));
                next = self.source().next_op(op);
            }
            done += 1;
        }
        for (op, position, original) in self.operands {
            match self.map.values.get(&original) {
                Some(&value) => self.ir.set_operand(op, position, value),
                None => assert!(self.from.is_none(), "a copy uses a value of another body"),
            }
        }
    }
}
