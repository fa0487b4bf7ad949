//! Straight-line strength reduction of addresses.
//!
//! ```text
//! a[(y + 1) * 100 + x - 1], a[y * 100 + x]   =>   p = &a[(y + 1) * 100 + x - 1]; p[0], p[-99]
//! ```
//!
//! A constant offset costs nothing in an instruction, and it shows the alias analysis how the accesses lie.

use kopt_dialects::mem::Space;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Dominance, Result, pass};
use rustc_hash::FxHashMap;

use super::accesses::{displaced, set_address};
use crate::analysis::{Evolution, Location};

/// Gives each load and store of global memory its address as a constant offset from that of an earlier one, where
/// the two differ by a constant.
///
/// It expects `cf` control flow, and leaves the old arithmetic for `canonicalize` to erase.
#[pass("share-addresses", on = Functions)]
pub struct ShareAddresses {
    /// Whether to do the same in workgroup memory.
    pub workgroup: bool,
}

impl Pass for ShareAddresses {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let Some(entry) = ir.entry() else { return Ok(()) };
        let evolution = cx.analysis::<Evolution>(ir);
        let dominance = cx.analysis::<Dominance>(ir);
        let mut leaders = FxHashMap::default();
        let mut changes = Vec::new();
        for block in dominance.pre_order(entry) {
            for op in ir.ops(block) {
                let Some((Location { ptr, .. }, _)) = Location::of_plain_access(ir, op) else { continue };
                let space = Space::of(ir, ptr);
                if space != Some(Space::Global) && !(self.workgroup && space == Some(Space::Workgroup)) {
                    continue;
                }
                let form = evolution.pointer(ir, ptr);
                let own = (block, ptr, form.offset.constant);
                let leader = leaders.entry((form.root, form.offset.without_constant())).or_insert(own);
                // In pre-order, a block that does not dominate this one dominates no later one either.
                if !dominance.dominates(leader.0, block) {
                    *leader = own;
                } else if leader.1 != ptr && !form.offset.terms().is_empty() {
                    changes.push((op, leader.1, form.offset.constant.wrapping_sub(leader.2)));
                }
            }
        }
        cx.count("shared addresses", changes.len());
        for (op, leader, bytes) in changes {
            let mut b = Builder::before(ir, op);
            let ptr = displaced(&mut b, leader, bytes);
            set_address(ir, op, ptr);
        }
        Ok(())
    }
}
