//! Warns of the barriers that only some work-items of a workgroup reach.

use kopt_dialects::interfaces::RegionBranch;
use kopt_dialects::{gpu, scf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Code, Diagnostic, IdMap, Op, Result, pass};
use rustc_hash::FxHashSet;

use crate::analysis::Uniformity;

/// Warns of each workgroup barrier under a condition that provably differs within a workgroup, such
/// as a bounds guard on the work-item's id. It changes nothing.
///
/// A condition that is merely not known to be uniform gets no warning, nor does a check that throws.
/// Nor does a way that meets no further barrier, where the barrier allows exits. Barriers in callees are seen once they are inlined.
#[pass("warn-divergent-barriers", on = Functions)]
pub struct WarnDivergentBarriers {}

impl Pass for WarnDivergentBarriers {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let mut barriers = ir.find_all::<gpu::Barrier>();
        barriers.retain(|barrier| !barrier.unaligned(ir));
        if barriers.is_empty() {
            return Ok(());
        }
        let uniformity = cx.analysis::<Uniformity>(ir);
        let leads_to_barrier = blocks_leading_to(ir, &barriers);
        let all_guards = guards(ir, &uniformity, |_| true);
        let guards_but_for_exits = guards(ir, &uniformity, |way| leads_to_barrier[way]);
        let mut warned = FxHashSet::default();
        for barrier in barriers {
            let guards = if barrier.allows_exits(ir) { &guards_but_for_exits } else { &all_guards };
            let guard = ir.ancestors(*barrier).find_map(|op| guards[ir.parent_block(op)?]);
            // Unrolling leaves many copies of one barrier.
            if let Some(guard) = guard.filter(|_| warned.insert(ir.loc(*barrier))) {
                let warning = Diagnostic::warning(
                    ir.loc(*barrier),
                    "only some work-items of a workgroup reach this barrier",
                )
                .with_code(Code::DivergentBarrier)
                .with_note(ir.loc(guard), "this condition depends on the work-item's id")
                .with_help("let every work-item reach the barrier, and guard only the accesses around it");
                cx.emit(warning);
            }
        }
        Ok(())
    }
}

/// The blocks from whose start one of `barriers` can be reached.
fn blocks_leading_to(ir: &Body, barriers: &[gpu::Barrier]) -> IdMap<Block, bool> {
    let mut leads = IdMap::<Block, bool>::default();
    let mut pending: Vec<Block> = barriers.iter().map(|&barrier| ir.block_of(*barrier)).collect();
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut leads[block], true) {
            pending.extend(ir.predecessors(block));
        }
    }
    leads
}

/// For each block, an op whose condition surely differs and decides whether the block runs. Of a branch's
/// successors, only those are considered that `count`.
fn guards(ir: &Body, uniformity: &Uniformity, counts: impl Fn(Block) -> bool) -> IdMap<Block, Option<Op>> {
    let mut guards = IdMap::<Block, Option<Op>>::default();
    for op in ir.ops_in_dominance_order() {
        let steering = ir.cast::<scf::For>(op).map_or(1, |_| 2);
        if !ir.own_operands(op).iter().take(steering).any(|&operand| uniformity.surely_differs(operand)) {
            continue;
        }
        let block = ir.block_of(op);
        let (mut pending, join): (Vec<Block>, _) =
            match ir.cast::<scf::Condition>(op).and_then(|_| ir.parent_op(op)) {
                _ if !ir.edges(op).is_empty() => {
                    let ways = uniformity.live_successors(ir, block).filter(|&way| counts(way));
                    (ways.collect(), uniformity.join_after(block))
                }
                owner => {
                    let owner = owner.or(Some(op).filter(|&op| !ir.is::<scf::While>(op)));
                    let regions = owner
                        .filter(|&op| ir.interface::<dyn RegionBranch>(op).is_some())
                        .map_or(&[][..], |op| ir.regions(op));
                    regions
                        .iter()
                        .flat_map(|&region| ir.blocks(region))
                        .for_each(|block| guards[block] = guards[block].or(Some(op)));
                    continue;
                }
            };
        if pending.len() < 2 {
            continue;
        }
        while let Some(inner) = pending.pop() {
            if Some(inner) != join && guards[inner].is_none() {
                guards[inner] = Some(op);
                pending.extend(uniformity.live_successors(ir, inner));
            }
        }
    }
    guards
}
