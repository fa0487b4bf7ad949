//! Decides where each block goes in a tree of nested scopes. No block is placed twice.
//!
//! Control only ever runs forward through a scope, or back to the top of a loop. An edge that cannot
//! simply fall into its target stores the target's label in one variable, `next`, and the blocks that it
//! passes on the way are guarded by a test of that variable. A block goes into the innermost scope that
//! holds all of its incoming edges, so work-items that part before it have met again when it runs.
//!
//! Merging at the post-dominator instead would break
//!
//! ```text
//! if (divergent) { if (bad) goto fail; }  barrier();  if (worse) goto fail;
//! ```
//!
//! where the first branch's post-dominator lies past the barrier.

use std::ops::Range;

use super::order::{Graph, Loop, order};

/// A block that would be nested deeper than this starts again at the top of its loop, under a guard.
/// SPIR-V limits nesting, and a long run of bounds checks would otherwise nest once for each.
const MAX_NESTING: usize = 40;

/// The outermost scope.
pub(super) const ROOT: usize = 0;

/// One step of a scope.
pub(super) enum Item {
    /// The code of a block. If it has several edges, their scopes are the arms of its branch.
    Block(usize),
    /// Runs `body` if `next` is one of `labels`.
    Guard { labels: Range<usize>, body: usize },
    /// Runs `body`, and again while `next` is one of `labels`.
    Loop { labels: Range<usize>, body: usize },
}

/// A sequence of items.
pub(super) struct Scope {
    pub items: Vec<Item>,
    parent: usize,
    depth: usize,
}

/// An edge of the graph.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub target: usize,
    /// The arm that starts with it; for a block's only edge, the block's own scope.
    pub scope: usize,
    /// Whether `next` is tested on its way.
    pub sets_next: bool,
}

/// The structured form of a graph.
pub(super) struct Plan {
    pub scopes: Vec<Scope>,
    /// The edges of each block, in the order of its successors.
    pub edges: Vec<Vec<Edge>>,
    /// The value of `next` that stands for each block.
    pub labels: Vec<usize>,
    /// The scope of each block.
    homes: Vec<usize>,
}

impl Plan {
    pub(super) fn new(graph: &Graph) -> Self {
        let order = order(graph);
        let count = order.blocks.len();
        let mut labels = vec![0; count];
        order.blocks.iter().enumerate().for_each(|(label, &block)| labels[block] = label);
        let root = Scope { items: Vec::new(), parent: ROOT, depth: 0 };
        let plan =
            Plan { scopes: vec![root], edges: vec![Vec::new(); count], labels, homes: vec![ROOT; count] };
        let mut planner =
            Planner { plan, pending: vec![0], arriving: vec![Vec::new(); count], open: Vec::new() };

        let mut loops = order.loops.iter().peekable();
        for (label, &block) in order.blocks.iter().enumerate() {
            while let Some(next) = loops.next_if(|next| next.labels.start == label) {
                planner.open_loop(next, &order.blocks[next.labels.clone()]);
            }
            planner.place_block(block, &graph.successors[block], label + 1 == count);
            while let Some(done) = planner.open.pop_if(|open| open.labels.end == label + 1) {
                planner.close_loop(&done, &order.blocks);
            }
        }
        planner.plan.mark_edges_that_set_next();
        planner.plan
    }

    /// Whether what `from` computes is in scope in `to`, and was computed on the way there.
    pub(super) fn is_visible(&self, from: usize, to: usize) -> bool {
        let (outer, mut inner) = (self.homes[from], self.homes[to]);
        while self.scopes[inner].depth > self.scopes[outer].depth {
            inner = self.scopes[inner].parent;
        }
        inner == outer && self.labels[from] <= self.labels[to]
    }

    /// Counts the tests of `next` in program order, to see which edges pass one.
    fn mark_edges_that_set_next(&mut self) {
        enum Visit<'a> {
            Item(&'a Item),
            Edge(usize, usize),
            Test,
        }
        let contents = |scope: usize| self.scopes[scope].items.iter().rev().map(Visit::Item);
        let mut tests = 0;
        let mut before_block = vec![0; self.edges.len()];
        let mut before_edge = Vec::new();
        let mut work: Vec<Visit<'_>> = contents(ROOT).collect();
        while let Some(visit) = work.pop() {
            match visit {
                Visit::Test => tests += 1,
                Visit::Edge(block, index) => before_edge.push((block, index, tests)),
                Visit::Item(&Item::Guard { body, .. }) => work.extend(contents(body).chain([Visit::Test])),
                Visit::Item(&Item::Loop { body, .. }) => {
                    work.extend([Visit::Test].into_iter().chain(contents(body)))
                }
                Visit::Item(&Item::Block(block)) => {
                    before_block[block] = tests;
                    for (index, edge) in self.edges[block].iter().enumerate().rev() {
                        if edge.scope != self.homes[block] {
                            work.extend(contents(edge.scope));
                        }
                        work.push(Visit::Edge(block, index));
                    }
                }
            }
        }
        for (block, index, tests) in before_edge {
            let edge = &mut self.edges[block][index];
            edge.sets_next =
                self.labels[edge.target] <= self.labels[block] || before_block[edge.target] > tests;
        }
    }
}

/// A loop whose blocks are being placed.
struct OpenLoop {
    labels: Range<usize>,
    /// The scope that holds the loop.
    outside: usize,
    body: usize,
}

struct Planner {
    plan: Plan,
    /// For each scope, the edges that start in or below it and have not arrived.
    pending: Vec<usize>,
    /// For each block, the scopes where its pending edges start.
    arriving: Vec<Vec<usize>>,
    open: Vec<OpenLoop>,
}

impl Planner {
    fn new_scope(&mut self, parent: usize) -> usize {
        let depth = self.plan.scopes[parent].depth + 1;
        self.plan.scopes.push(Scope { items: Vec::new(), parent, depth });
        self.pending.push(0);
        self.pending.len() - 1
    }

    fn count_pending(&mut self, mut scope: usize, change: isize) {
        loop {
            self.pending[scope] = self.pending[scope].wrapping_add_signed(change);
            if scope == ROOT {
                return;
            }
            scope = self.plan.scopes[scope].parent;
        }
    }

    fn send(&mut self, from: usize, target: usize) {
        self.count_pending(from, 1);
        self.arriving[target].push(from);
    }

    fn common_scope(&self, mut a: usize, mut b: usize) -> usize {
        let scopes = &self.plan.scopes;
        while a != b {
            let deeper = if scopes[a].depth > scopes[b].depth { &mut a } else { &mut b };
            *deeper = scopes[*deeper].parent;
        }
        a
    }

    /// Ends the edges that start in the scopes `sources`, and gives a scope that only they reach.
    fn receive(&mut self, sources: &[usize], labels: Range<usize>, at_top: bool) -> usize {
        let top = self.open.last().map_or(ROOT, |open| open.body);
        let common = sources.iter().copied().reduce(|a, b| self.common_scope(a, b));
        let scope =
            common.filter(|&scope| !at_top && self.plan.scopes[scope].depth < MAX_NESTING).unwrap_or(top);
        // Below `scope` they stay pending: they still pass whatever is appended to those scopes later.
        self.count_pending(scope, -(sources.len() as isize));
        if self.pending[scope] == 0 {
            return scope;
        }
        let body = self.new_scope(scope);
        self.plan.scopes[scope].items.push(Item::Guard { labels, body });
        body
    }

    fn place_block(&mut self, block: usize, successors: &[usize], returns: bool) {
        let label = self.plan.labels[block];
        let sources = std::mem::take(&mut self.arriving[block]);
        let home = self.receive(&sources, label..label + 1, returns);
        self.plan.scopes[home].items.push(Item::Block(block));
        self.plan.homes[block] = home;
        for &target in successors {
            let scope = if successors.len() == 1 { home } else { self.new_scope(home) };
            self.plan.edges[block].push(Edge { target, scope, sets_next: false });
            self.send(scope, target);
        }
    }

    fn open_loop(&mut self, next: &Loop, blocks: &[usize]) {
        let entries: Vec<usize> =
            blocks.iter().copied().filter(|&block| !self.arriving[block].is_empty()).collect();
        let sources: Vec<usize> =
            entries.iter().flat_map(|&entry| std::mem::take(&mut self.arriving[entry])).collect();
        let outside = self.receive(&sources, self.span(&entries), false);
        let body = self.new_scope(outside);
        let labels = self.span(&next.heads);
        self.plan.scopes[outside].items.push(Item::Loop { labels, body });
        entries.iter().chain(&next.heads).for_each(|&target| self.send(body, target));
        self.open.push(OpenLoop { labels: next.labels.clone(), outside, body });
    }

    /// Ends the loop's back edges, and lets the edges that leave it start behind it.
    fn close_loop(&mut self, done: &OpenLoop, order: &[usize]) {
        let blocks = &order[done.labels.clone()];
        let mut targets: Vec<usize> =
            blocks.iter().flat_map(|&block| &self.plan.edges[block]).map(|edge| edge.target).collect();
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            let leaves = !done.labels.contains(&self.plan.labels[target]);
            // The loop's scopes are the newest, so its edges are the last to have been sent.
            while let Some(source) = self.arriving[target].pop_if(|source| *source >= done.body) {
                self.count_pending(source, -1);
            }
            if leaves {
                self.send(done.outside, target);
            }
        }
    }

    /// The shortest range that holds the labels of `blocks`.
    fn span(&self, blocks: &[usize]) -> Range<usize> {
        let labels = || blocks.iter().map(|&block| self.plan.labels[block]);
        labels().min().unwrap_or(0)..labels().max().map_or(0, |last| last + 1)
    }
}
