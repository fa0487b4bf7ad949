//! Nothing catches an exception, and the host reports only its kind and place. So the object that a
//! language builds on the way to a throw is never looked at.
//!
//! A block is *doomed* if every path from it ends in a throw. Functions are visited callees first,
//! so each call is judged by what is left of its callee.

use kopt_dialects::{atomic, debug, func, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Def, Effects, IdMap, Ident, Loc, Op, Point, Result, Traits, Value, pass,
};
use rustc_hash::FxHashMap;

use super::is_own_memory;
use crate::analysis::{Address, CallGraph};

/// Removes the code that only builds an exception, so that it keeps no allocation, stack slot or call
/// of the host alive.
///
/// Where every path ends in a throw, the first op that no device can run, or that makes a string, becomes that throw, and
/// writes to objects and stack slots that nothing reads go. A call of a function that only throws
/// becomes its throw, located in the callee as called from here. Prints, barriers, writes to other
/// memory and the tests that choose between throws stay.
#[pass("prune-throw-paths", on = Module)]
pub struct PruneThrowPaths {}

impl Pass for PruneThrowPaths {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let graph = CallGraph::of(module);
        let mut summaries = Summaries::default();
        for function in graph.bottom_up() {
            let summary = module.edit_body(function, |ir, _| {
                prune(ir, &summaries);
                Summary::of(ir, &summaries)
            });
            summaries.0.extend(module.symbol_name(function).map(|name| (name, summary)));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Throw {
    kind: Ident,
    message: Ident,
    loc: Loc,
}

impl Throw {
    fn of(ir: &Body, op: Op) -> Option<Self> {
        ir.cast::<debug::Throw>(op).map(|throw| Self {
            kind: throw.kind(ir),
            message: throw.message(ir),
            loc: ir.loc(op),
        })
    }

    /// Ends the block of `op` with this throw. `op` and what follows it become unreachable.
    fn cut_at(self, ir: &mut Body, op: Op) {
        let block = ir.block_of(op);
        ir.split_block(Point::Before(op));
        debug::Throw::build(&mut Builder::at_end(ir, block, self.loc), self.kind, self.message);
    }
}

/// What a function does, as far as its callers care.
#[derive(Default)]
struct Summary {
    /// It does nothing but this.
    only_throws: Option<Throw>,
    /// It, or something that it calls, has no body, is unsupported or makes a string.
    cannot_run: bool,
    /// All that it does is compute, and write to its own memory and through these parameters.
    only_writes: Option<Vec<usize>>,
}

/// Within a cycle of calls, some callees have none yet: those may do anything.
#[derive(Default)]
struct Summaries(FxHashMap<Ident, Summary>);

impl Summaries {
    fn of_callee(&self, ir: &Body, op: Op) -> Option<&Summary> {
        self.0.get(&ir.cast::<func::Call>(op)?.callee(ir))
    }

    fn cannot_run(&self, ir: &Body, op: Op) -> bool {
        ir.is::<debug::Unsupported>(op)
            || ir.attr(op, debug::TEXT).is_some()
            || self.of_callee(ir, op).is_some_and(|callee| callee.cannot_run)
    }

    /// The pointers that `op` writes through, if it has no other effect than that, reading and allocating.
    fn written_by(&self, ir: &Body, op: Op) -> Option<Vec<Value>> {
        if ir.has(op, Traits::CALL) {
            return Some(
                self.of_callee(ir, op)?.only_writes.as_ref()?.iter().map(|&at| ir.operands(op)[at]).collect(),
            );
        }
        let effects = ir.own_effects(op) - Effects::READ - Effects::ALLOCATE;
        if effects.is_empty() || ir.is::<debug::Assume>(op) {
            return (!ir.has(op, Traits::CONVERGENT)).then(Vec::new);
        }
        let groups = ir
            .op_def(op)
            .operands
            .iter()
            .enumerate()
            .filter(|(_, group)| group.effects.contains(Effects::WRITE));
        let written: Vec<_> = groups.flat_map(|(at, _)| ir.operand_group(op, at)).copied().collect();
        // That a store is volatile or atomic means nothing in memory that no one else sees.
        let is_store = effects == Effects::WRITE || ir.is::<mem::Store>(op) || ir.is::<atomic::Store>(op);
        (is_store && !written.is_empty()).then_some(written)
    }
}

impl Summary {
    fn of(ir: &Body, summaries: &Summaries) -> Self {
        let Some(entry) = ir.entry() else {
            return Self {
                cannot_run: !ir.symbol_name(ir.root()).is_some_and(|name| is_intrinsic(name.as_str(ir))),
                ..Self::default()
            };
        };
        let only_writes = ir.walk().try_fold(Vec::new(), |mut params, op| {
            for root in summaries.written_by(ir, op)?.into_iter().map(|ptr| Address::of(ir, ptr).object) {
                match ir.origin(root) {
                    Def::Arg(block, at) if block == entry => {
                        params.extend(Some(at).filter(|at| !params.contains(at)))
                    }
                    _ if is_own_memory(ir, root) => {}
                    _ => return None,
                }
            }
            Some(params)
        });
        let only_throws = ir.ops(entry).find(|&op| !ir.is_removable(op)).and_then(|op| Throw::of(ir, op));
        Self { only_throws, cannot_run: ir.walk().any(|op| summaries.cannot_run(ir, op)), only_writes }
    }
}

/// A target may still know a declaration of this name.
fn is_intrinsic(name: &str) -> bool {
    name.starts_with("llvm.") || name.starts_with("__")
}

fn prune(ir: &mut Body, summaries: &Summaries) {
    if ir.entry().is_none() {
        return;
    }
    let mut has_changed = false;
    for call in ir.find_all::<func::Call>().into_iter().rev() {
        let is_in_blocks = ir.parent_op(*call) == Some(ir.root());
        if is_in_blocks
            && let Some(throw) = summaries.of_callee(ir, *call).and_then(|callee| callee.only_throws)
        {
            Throw { loc: throw.loc.inlined_at(ir, ir.loc(*call)), ..throw }.cut_at(ir, *call);
            has_changed = true;
        }
    }
    let doomed = doomed_blocks(ir);
    for &(block, throw) in &doomed {
        let first = ir.ops(block).find(|&op| ir.walk_op(op).any(|op| summaries.cannot_run(ir, op)));
        if let Some(op) = first {
            throw.cut_at(ir, op);
            has_changed = true;
        }
    }
    if has_changed {
        ir.erase_unreachable_blocks();
    }
    erase_unseen_work(ir, summaries, &if has_changed { doomed_blocks(ir) } else { doomed });
}

/// The doomed blocks, each with the throw that it is meant to reach. Where there is no cycle, a block
/// comes after its successors.
///
/// Of several throws, the one with the fewest inlined frames is meant, and of those the last: the
/// others are checks within the code that builds its exception.
fn doomed_blocks(ir: &Body) -> Vec<(Block, Throw)> {
    let region = ir.root_region();
    let ends = |block| ir.last_op(block).and_then(|end| Throw::of(ir, end));
    if ir.blocks(region).all(|block| ends(block).is_none()) {
        return Vec::new();
    }
    let order = ir.reverse_post_order(region);
    let mut can_leave = IdMap::<Block, bool>::default();
    let is_exit = |&block: &Block| ends(block).is_none() && ir.successors(block).is_empty();
    mark_ancestors(ir, order.iter().copied().filter(is_exit), |block| {
        !std::mem::replace(&mut can_leave[block], true)
    });

    let mut throws: Vec<_> = order.iter().rev().filter_map(|&block| Some((block, ends(block)?))).collect();
    throws.sort_by_cached_key(|(_, throw)| throw.loc.inlined_chain(ir).len());
    let mut meant = IdMap::<Block, Option<Throw>>::default();
    for (end, throw) in throws {
        mark_ancestors(ir, [end], |block| {
            let is_new = !can_leave[block] && meant[block].is_none();
            if is_new {
                meant[block] = Some(throw);
            }
            is_new
        });
    }
    // A path into a loop that never ends is no path to a throw.
    let endless: Vec<_> =
        order.iter().copied().filter(|&block| !can_leave[block] && meant[block].is_none()).collect();
    mark_ancestors(ir, endless, |block| !std::mem::replace(&mut can_leave[block], true));
    order
        .into_iter()
        .rev()
        .filter(|&block| !can_leave[block])
        .filter_map(|block| Some((block, meant[block]?)))
        .collect()
}

/// Calls `mark` on `starts`, and on the predecessors of each block for which it says `true`.
fn mark_ancestors(ir: &Body, starts: impl IntoIterator<Item = Block>, mut mark: impl FnMut(Block) -> bool) {
    let mut pending: Vec<_> = starts.into_iter().collect();
    while let Some(block) = pending.pop() {
        if mark(block) {
            pending.extend(ir.predecessors(block));
        }
    }
}

/// Erases, from each throw backwards, the ops whose work no later op can see.
fn erase_unseen_work(ir: &mut Body, summaries: &Summaries, doomed: &[(Block, Throw)]) {
    let mut ignores_memory = IdMap::<Block, bool>::default();
    for &(block, _) in doomed {
        let mut is_unread = ir.successors(block).iter().all(|&next| ignores_memory[next]);
        let mut cursor = ir.prev_op(ir.terminator(block));
        while let Some(op) = cursor {
            cursor = ir.prev_op(op);
            let is_unseen = |written: Vec<Value>| {
                written.iter().all(|&ptr| is_unread && is_own_memory(ir, Address::of(ir, ptr).object))
            };
            let is_used = ir.results(op).iter().any(|result| ir.is_used(result));
            if !is_used && ir.regions(op).is_empty() && summaries.written_by(ir, op).is_some_and(is_unseen) {
                ir.erase(op);
            } else {
                is_unread &= !ir.effects(op).contains(Effects::READ);
            }
        }
        ignores_memory[block] = is_unread;
    }
    // A helper that only throws may do so after a jump.
    for &(block, _) in doomed {
        let end = ir.terminator(block);
        if let [next, ref others @ ..] = *ir.successors(block)
            && others.iter().all(|&other| other == next)
            && let Some(throw) = ir.first_op(next).and_then(|first| Throw::of(ir, first))
        {
            debug::Throw::build(
                &mut Builder::new(ir, Point::Before(end), throw.loc),
                throw.kind,
                throw.message,
            );
            ir.erase(end);
        }
    }
    if !doomed.is_empty() {
        ir.erase_unreachable_blocks();
    }
}
