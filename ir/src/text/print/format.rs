//! The steps that the code of a `#[format]` takes to write an op. Fields are named by their positions.

use std::ops::Range;

use super::{Printer, Show};
use crate::{Arity, Body, Op, PartDef, Region};

#[doc(hidden)]
impl Printer<'_> {
    /// `attr-dict`: it leaves out each property `i` for which bit `i` of `placed` is set.
    #[inline]
    pub fn unplaced_attrs(&mut self, ir: &Body, op: Op, prefix: &str, placed: u64) {
        self.dict_of(ir, op, prefix, |index| placed >> index & 1 == 0);
    }

    pub fn regions_at(&mut self, ir: &Body, op: Op, index: usize) {
        self.comma_separated(regions(ir, op, index), |p, &region| {
            p.region_with(ir, region, Show::ENTRY_ARGS)
        });
    }

    pub fn has_blocks_at(ir: &Body, op: Op, index: usize) -> bool {
        regions(ir, op, index).iter().any(|&region| ir.first_block(region).is_some())
    }

    pub fn successors_at(&mut self, ir: &Body, op: Op, index: usize) {
        let edges = ir.edges(op).slice(part(ir.op_def(op).successors, index, ir.edges(op).len()));
        self.comma_separated(edges, |p, edge| p.successor(ir, edge));
    }
}

/// The positions of the field `index` among `total` regions or successors.
fn part(parts: &[PartDef], index: usize, total: usize) -> Range<usize> {
    index..if parts[index].arity == Arity::Many { total } else { index + 1 }
}

fn regions(ir: &Body, op: Op, index: usize) -> &[Region] {
    &ir.regions(op)[part(ir.op_def(op).regions, index, ir.regions(op).len())]
}
