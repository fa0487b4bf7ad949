//! Live intervals, as linear-scan register allocation has them: for each value, a stretch of the program order
//! outside of which it is dead.
//!
//! An interval runs from the definition to the last use, or to the end of the outermost loop that holds that use but
//! not the definition. It need not start earlier: a path from the definition over a back edge to a use would be a way
//! from the loop's head to that use, which the definition then does not dominate.

use std::ops::Range;

use kopt_ir::{Block, Body, IdMap, Op, Value};

use crate::structurize::ProgramOrder;

/// The program order of a function of blocks, in which a block's arguments take one position, and each op one.
pub(crate) struct Positions {
    /// Each reachable block, with the position of its arguments.
    blocks: Vec<(Block, usize)>,
    innermost: IdMap<Block, Option<usize>>,
    spans: Vec<Span>,
}

/// The positions that a loop takes.
struct Span {
    positions: Range<usize>,
    /// Whether it stands for several loops, which the argument above does not cover.
    has_several_heads: bool,
    parent: Option<usize>,
}

impl Positions {
    pub(crate) fn of(ir: &Body) -> Self {
        let ProgramOrder { blocks, loops } = ProgramOrder::of(ir);
        let mut starts = vec![0];
        for &block in &blocks {
            starts.push(starts[starts.len() - 1] + 1 + ir.ops(block).count());
        }
        let mut innermost = IdMap::<Block, Option<usize>>::default();
        let mut spans = Vec::new();
        for cycle in loops {
            let positions = starts[cycle.blocks.start]..starts[cycle.blocks.end];
            let parent = innermost[blocks[cycle.blocks.start]];
            blocks[cycle.blocks].iter().for_each(|&block| innermost[block] = Some(spans.len()));
            spans.push(Span { positions, has_several_heads: cycle.heads.len() > 1, parent });
        }
        Self { blocks: blocks.into_iter().zip(starts).collect(), innermost, spans }
    }

    /// Each op with its position, in their order.
    pub(crate) fn ops<'a>(&'a self, ir: &'a Body) -> impl Iterator<Item = (Op, usize)> + 'a {
        self.blocks.iter().flat_map(|&(block, start)| ir.ops(block).zip(start + 1..))
    }

    /// Where something is live only for being defined at `position` of `block`.
    pub(crate) fn of_definition(&self, block: Block, position: usize) -> Range<usize> {
        match self.loops_around(block).next() {
            Some(span) if span.has_several_heads => span.positions.clone(),
            _ => position..position + 1,
        }
    }

    /// Where something that is live from `start` is live for being used at `position` of `block`.
    pub(crate) fn of_use(&self, block: Block, position: usize, start: usize) -> Range<usize> {
        let outermost = self.loops_around(block).take_while(|span| span.positions.start > start).last();
        outermost.map_or(position..position + 1, |span| span.positions.clone())
    }

    fn loops_around(&self, block: Block) -> impl Iterator<Item = &Span> {
        let innermost = self.innermost[block].map(|index| &self.spans[index]);
        std::iter::successors(innermost, |span| Some(&self.spans[span.parent?]))
    }
}

/// The live interval of each value of a function of blocks.
pub(crate) struct Lifetimes(IdMap<Value, Range<usize>>);

impl Lifetimes {
    pub(crate) fn of(ir: &Body) -> Self {
        let positions = Positions::of(ir);
        let mut intervals = IdMap::<Value, Range<usize>>::default();
        for &(block, start) in &positions.blocks {
            ir.args(block).iter().for_each(|&arg| intervals[arg] = positions.of_definition(block, start));
            for (op, position) in ir.ops(block).zip(start + 1..) {
                for &operand in ir.operands(op) {
                    let interval = &mut intervals[operand];
                    interval.end = interval.end.max(positions.of_use(block, position, interval.start).end);
                }
                for result in ir.results(op) {
                    intervals[result] = positions.of_definition(block, position);
                }
            }
        }
        Self(intervals)
    }

    /// The interval of `value`. It is empty for a value that is newer than this analysis.
    pub(crate) fn interval(&self, value: Value) -> Range<usize> {
        self.0[value].clone()
    }
}
