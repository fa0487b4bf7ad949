//! Live intervals, as linear-scan register allocation has them: for each value, a stretch of the program order
//! outside of which it is dead.
//!
//! An interval runs from the definition to the last use, or to the end of the outermost loop that holds that use but
//! not the definition. It need not start earlier: a path from the definition over a back edge to a use would be a way
//! from the loop's head to that use, which the definition then does not dominate.

use std::ops::Range;

use kopt_ir::{Block, Body, IdMap, Value};

use crate::structurize::ProgramOrder;

/// The live interval of each value of a function of blocks.
pub(crate) struct Lifetimes(IdMap<Value, Range<usize>>);

/// The positions that a loop takes.
struct Span {
    positions: Range<usize>,
    /// Whether it stands for several loops, which the argument above does not cover.
    has_several_heads: bool,
    parent: Option<usize>,
}

impl Lifetimes {
    pub(crate) fn of(ir: &Body) -> Self {
        let ProgramOrder { blocks, loops } = ProgramOrder::of(ir);
        // A block's arguments take one position, and each op one.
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

        let mut intervals = IdMap::<Value, Range<usize>>::default();
        for (&block, &start) in blocks.iter().zip(&starts) {
            let innermost = innermost[block].map(|index| &spans[index]);
            let new_interval = |position: usize| match innermost {
                Some(span) if span.has_several_heads => span.positions.clone(),
                _ => position..position + 1,
            };
            ir.args(block).iter().for_each(|&arg| intervals[arg] = new_interval(start));
            for (op, position) in ir.ops(block).zip(start + 1..) {
                for &operand in ir.operands(op) {
                    let interval = &mut intervals[operand];
                    let around = std::iter::successors(innermost, |span| Some(&spans[span.parent?]));
                    let outermost = around.take_while(|span| span.positions.start > interval.start).last();
                    interval.end =
                        interval.end.max(outermost.map_or(position + 1, |span| span.positions.end));
                }
                ir.results(op).iter().for_each(|result| intervals[result] = new_interval(position));
            }
        }
        Self(intervals)
    }

    /// The interval of `value`. It is empty for a value that is newer than this analysis.
    pub(crate) fn interval(&self, value: Value) -> Range<usize> {
        self.0[value].clone()
    }
}
