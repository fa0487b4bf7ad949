//! Copying ops and blocks, within a body or from another one of the same context.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Body, OpState};
use crate::{Block, Op, Point, Region, Type, Value, Values, Word};

/// What the values and blocks of an original have become in its copy.
#[derive(Clone, Default)]
pub struct Mapping {
    /// The values; one that is absent stands for itself.
    pub values: FxHashMap<Value, Value>,
    /// The blocks; one that is absent stands for itself.
    pub blocks: FxHashMap<Block, Block>,
    parts: Parts,
}

/// The parts of the op that is being copied. The lists are used again for the next.
#[derive(Clone, Default)]
struct Parts {
    operands: Vec<Value>,
    segments: Vec<u32>,
    results: Vec<Type>,
    properties: Vec<Word>,
    successors: Vec<(Block, u32)>,
    regions: Vec<Region>,
}

#[inline(always)]
fn refill<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    list.clear();
    items.into_iter().for_each(|item| list.push(item));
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
                let ty = self.source().ty(arg);
                let loc = self.source().value_loc(arg);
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
        let source = self.from.unwrap_or(self.ir);
        let Mapping { values, blocks, parts } = &mut *self.map;
        let Parts { operands, segments, results, properties, successors, regions } = parts;
        let def = source.op_def(op);
        let loc = source.loc(op);
        let attrs = source.attrs(op);
        let old_results = source.results(op);
        let successor = |edge| {
            let target = source.edge_target(edge);
            (blocks.get(&target).copied().unwrap_or(target), source.edge_args(edge).len() as u32)
        };
        refill(successors, source.edges(op).iter().map(successor));
        refill(operands, source.operands(op).iter().copied());
        refill(segments, source.segments(op).iter().map(|size| size.0));
        refill(results, old_results.iter().map(|result| source.ty(result)));
        refill(properties, source.properties(op).iter().copied());
        let region_count = source.regions(op).len();
        let body = source.body(op).map(|body| Box::new(body.clone()));
        refill(regions, (0..region_count).map(|_| self.ir.new_region()));

        let copy = crate::Id::from_index(self.ir.op_bound());
        for (position, operand) in operands.iter_mut().enumerate() {
            *operand = values.get(operand).copied().unwrap_or_else(|| {
                self.operands.push((copy, position, *operand));
                match self.from {
                    Some(_) => *self.placeholder.get_or_insert_with(|| self.ir.new_value(Type::NONE)),
                    None => *operand,
                }
            });
        }
        match body {
            Some(body) => self.ir.adopt_with(body, operands, segments, results),
            None => self.ir.create(OpState {
                def,
                loc,
                operands,
                segments,
                results,
                properties,
                attrs,
                successors,
                regions,
            }),
        };
        self.ir.insert(copy, point);
        old_results.iter().zip(self.ir.results(copy)).for_each(|(old, new)| _ = values.insert(old, new));
        for position in 0..region_count {
            let blocks: SmallVec<[Block; 2]> =
                self.source().blocks(self.source().regions(op)[position]).collect();
            self.blocks(&blocks, self.ir.regions(copy)[position], None);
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
