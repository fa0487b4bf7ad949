//! Where lanes that wait for each other may be in different places.
//!
//! After a divergent branch, a device brings the lanes together again at the first block that all of them pass. So
//! nothing is wrong if there is such a block before any of them waits. That is a question of post-dominance, in the
//! graph that ends at each wait and at the back edges of each loop around one, and that lacks the ways which only
//! return. Otherwise, two ways that may first wait for the same thing conflict.
//!
//! ```text
//! if (id >= n) return;  shuffle among m;                  no: one way only returns
//! if (warp == 0) shuffle among m;  barrier;               no: they wait for different things
//! if (low) shuffle among m; else shuffle among m;         yes
//! loop { if (odd) shuffle among m; }                      yes: the others get there in a later iteration
//! ```

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::{arith, gpu};
use kopt_ir::pass::PassContext;
use kopt_ir::{Block, Body, IdMap, Op, Value};
use kopt_passes::analysis::Loops;
use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::divergence::divergent_branches;
use super::{is_active_mask, members, waits};

/// A branch after which lanes may wait for each other in different places.
pub(super) fn find(ir: &Body, cx: &PassContext) -> Option<Op> {
    if !ir.walk().any(|op| Meeting::at(ir, op).is_some()) {
        return None;
    }
    let mut first_waits = IdMap::<Block, Option<Op>>::default();
    let mut meetings = IndexMap::<Meeting, Vec<Block>>::new();
    for block in ir.blocks(ir.root_region()) {
        first_waits[block] = ir.ops(block).find(|&op| waits(ir, op));
        if let Some(meeting) = first_waits[block].and_then(|op| Meeting::at(ir, op)) {
            meetings.entry(meeting).or_default().push(block);
        }
    }
    let loops = cx.analysis::<Loops>(ir);
    let mut branches = divergent_branches(ir, cx, &loops);
    if branches.is_empty() {
        return None;
    }
    let (nodes, graph) = reversed_graph(ir, &loops, &first_waits);
    let end = NodeIndex::new(0);
    let joins = dominators::simple_fast(&graph, end);
    let join_after =
        |block| joins.immediate_dominator(NodeIndex::new(nodes.get_index_of(&Node::Bottom(block))?));
    branches.retain(|&block| join_after(block) == Some(end));

    let mut ahead = IdMap::<Block, Vec<Meeting>>::default();
    for (meeting, mut pending) in meetings {
        while let Some(block) = pending.pop() {
            if ahead[block].last() != Some(&meeting) {
                ahead[block].push(meeting);
                pending.extend(ir.predecessors(block).filter(|&earlier| first_waits[earlier].is_none()));
            }
        }
    }
    let has_conflict = |&block: &Block| {
        let ways: FxHashSet<Block> = ir.successors(block).iter().copied().collect();
        let mut so_far = FxHashSet::<Meeting>::default();
        ways.into_iter().any(|way| {
            let meets = ahead[way].iter().any(|meeting| so_far.iter().any(|other| meeting.may_be(other)));
            so_far.extend(&ahead[way]);
            meets
        })
    };
    branches.into_iter().find(has_conflict).map(|block| ir.terminator(block))
}

/// What an op waits for, as far as that is known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Meeting {
    name: &'static str,
    mode: Option<ShuffleMode>,
    mask: Option<i64>,
}

impl Meeting {
    /// That of `op`, if lanes may come to it from another place.
    fn at(ir: &Body, op: Op) -> Option<Self> {
        let mask = members(ir, op);
        let is_open = match mask {
            Some(mask) => !is_of_active_lanes(ir, mask, ir.block_of(op)),
            None => ir.cast::<gpu::Barrier>(op)?.unaligned(ir),
        };
        is_open.then(|| Self {
            name: ir.op_def(op).name,
            mode: ir.cast::<subgroup::Shuffle>(op).map(|shuffle| shuffle.mode(ir)),
            mask: mask.and_then(|mask| ir.const_i64(mask)),
        })
    }

    fn may_be(&self, other: &Self) -> bool {
        (self.name, self.mode) == (other.name, other.mode)
            && self.mask.zip(other.mask).is_none_or(|(x, y)| x == y)
    }
}

/// Whether `mask` has only lanes that were found to be active in `block`.
fn is_of_active_lanes(ir: &Body, mut mask: Value, block: Block) -> bool {
    // A warp's mask is cut out of the subgroup's, and put back.
    const MOST_STEPS: usize = 6;
    for _ in 0..MOST_STEPS {
        let Some(op) = ir.defining_op(mask) else { break };
        if is_active_mask(ir, op) {
            return ir.block_of(op) == block;
        } else if !(ir.family::<arith::Cast>(op).is_some()
            || ir.is::<arith::ShLI>(op)
            || ir.is::<arith::ShRUI>(op))
        {
            break;
        }
        mask = ir.operands(op)[0];
    }
    false
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Top(Block),
    Bottom(Block),
    /// The end of an iteration of the loop with this header.
    Repeat(Block),
    End,
}

/// The control flow up to the next wait, with its edges reversed. Its first node is the end.
fn reversed_graph(
    ir: &Body,
    loops: &Loops,
    first_waits: &IdMap<Block, Option<Op>>,
) -> (IndexSet<Node>, DiGraph<(), ()>) {
    let blocks = || ir.blocks(ir.root_region());
    let mut nodes = IndexSet::from([Node::End]);
    let mut edges = Vec::new();
    let mut add_edge = |from, to| edges.push([from, to].map(|node| nodes.insert_full(node).0 as u32));
    let mut waiting_loops = IdMap::<Block, Option<_>>::default();
    for block in blocks().filter(|&block| first_waits[block].is_some()) {
        add_edge(Node::End, Node::Top(block));
        for id in loops.around(block) {
            if waiting_loops[loops.header(id)].replace(id).is_some() {
                break;
            }
            add_edge(Node::End, Node::Repeat(loops.header(id)));
        }
    }
    for block in blocks() {
        if first_waits[block].is_none() {
            add_edge(Node::Bottom(block), Node::Top(block));
        }
        for &next in ir.successors(block) {
            let repeats = waiting_loops[next].is_some_and(|id| loops.contains(id, block));
            add_edge(if repeats { Node::Repeat(next) } else { Node::Top(next) }, Node::Bottom(block));
        }
    }
    (nodes, DiGraph::from_edges(edges.into_iter().map(|[from, to]| (from, to))))
}
