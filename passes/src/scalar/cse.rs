//! Common subexpression elimination, in one walk down the dominator tree.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use kopt_dialects::vector;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Block, Body, Dominance, Effects, IdMap, Op, OpDef, Result, Traits, Type, Value, Word, pass,
};
use rustc_hash::{FxHashMap, FxHasher};

/// Replaces an op by an equal one that dominates it, and erases the unused ops that it meets.
///
/// An op that reads memory is replaced only within its block, if nothing between the two writes.
/// A convergent op is replaced only within its block. An op with regions is replaced if they are small,
/// and hold no branch and nothing that has an effect or is convergent.
#[pass("cse", on = Bodies, title = "CSE")]
pub struct Cse {}

impl Pass for Cse {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let (replaced, erased) = eliminate(ir, &cx.analysis::<Dominance>(ir));
        cx.count("num-cse'd", replaced);
        cx.count("num-dce'd", erased);
        Ok(())
    }
}

/// Up to so many ops, the table is made at its full size.
const TYPICAL_OPS: usize = 400;

enum Step {
    Enter(Block),
    /// Visit this op and those after it in its block.
    From(Op),
    Leave(Block),
    /// The regions of this op have been simplified, so it can be compared.
    Finish(Op),
    /// The regions of an op that may be isolated have ended, and this scope holds again.
    Restore(u32),
}

struct Seen {
    op: Op,
    hash: u32,
    scope: u32,
    writes: u32,
}

struct Eliminator {
    /// An entry whose block is no longer open dominates nothing that is still to come.
    seen: HashTable<Seen>,
    is_open: IdMap<Block, bool>,
    /// The same for ops with regions, by scope and outline.
    outlines: FxHashMap<(u32, Vec<Part>), Op>,
    /// Differs inside each unregistered op.
    scope: u32,
    /// How many ops that may write have been passed.
    writes: u32,
}

/// Does the work of the pass; returns how many ops it replaced and how many were unused.
pub(crate) fn eliminate(ir: &mut Body, dominance: &Dominance) -> (usize, usize) {
    let mut state = Eliminator {
        seen: HashTable::with_capacity(ir.op_bound().min(TYPICAL_OPS)),
        is_open: IdMap::default(),
        outlines: FxHashMap::default(),
        scope: 0,
        writes: 0,
    };
    let mut replaced = 0;
    let mut erased = 0;
    let mut scopes = 0;
    let mut steps = Vec::new();
    push_regions(ir, ir.root(), &mut steps);
    while let Some(step) = steps.pop() {
        let mut next = None;
        match step {
            Step::Enter(block) => {
                state.is_open[block] = true;
                steps.push(Step::Leave(block));
                steps.extend(dominance.children(block).iter().rev().map(|&child| Step::Enter(child)));
                next = ir.first_op(block);
            }
            Step::From(op) => next = Some(op),
            Step::Leave(block) => state.is_open[block] = false,
            Step::Restore(scope) => state.scope = scope,
            Step::Finish(op) => {
                if let Some(earlier) = state.visit_regions(ir, op) {
                    ir.replace_op(op, &ir.results(earlier).to_vec());
                    replaced += 1;
                }
            }
        }
        while let Some(op) = next {
            next = ir.next_op(op);
            if ir.is_dead(op) {
                ir.erase(op);
                erased += 1;
            } else if let Some(earlier) = state.visit(ir, op) {
                ir.replace_op(op, &ir.results(earlier).to_vec());
                replaced += 1;
            } else if !ir.regions(op).is_empty() {
                steps.extend(next.take().map(Step::From));
                // A masked op differs from the same op outside the mask.
                if ir.has(op, Traits::UNREGISTERED) || ir.is::<vector::Mask>(op) {
                    scopes += 1;
                    steps.push(Step::Restore(std::mem::replace(&mut state.scope, scopes)));
                } else if !ir.results(op).is_empty() {
                    steps.push(Step::Finish(op));
                }
                push_regions(ir, op, &mut steps);
            }
        }
    }
    (replaced, erased)
}

fn push_regions(ir: &Body, op: Op, steps: &mut Vec<Step>) {
    steps.extend(ir.regions(op).iter().rev().filter_map(|&region| ir.first_block(region)).map(Step::Enter));
}

impl Eliminator {
    /// The earlier op that can stand for `op`; if there is none, `op` is remembered.
    fn visit(&mut self, ir: &Body, op: Op) -> Option<Op> {
        let effects = ir.own_effects(op);
        if !Effects::READ.contains(effects) {
            self.writes += u32::from(!(Effects::ALLOCATE | Effects::FREE).contains(effects));
            return None;
        }
        if ir.results(op).is_empty() || !ir.regions(op).is_empty() || ir.has(op, Traits::ISOLATED) {
            return None;
        }
        let new = Seen { op, hash: hash(ir, op), scope: self.scope, writes: self.writes };
        let same = |seen: &Seen| {
            seen.hash == new.hash
                && seen.scope == new.scope
                && !ir.is_erased(seen.op)
                && are_equal(ir, seen.op, op)
        };
        let Some(seen) = self.seen.find_mut(widen(new.hash), same) else {
            self.seen.insert_unique(widen(new.hash), new, |seen| widen(seen.hash));
            return None;
        };
        let is_local =
            !effects.is_empty() || ir.op_def(op).traits.intersects(Traits::CONVERGENT | Traits::CALL);
        let block = ir.block_of(seen.op);
        let reaches = if is_local {
            block == ir.block_of(op) && seen.writes == new.writes
        } else {
            self.is_open[block]
        };
        if reaches {
            return Some(seen.op);
        }
        *seen = new;
        None
    }

    /// The same for an op with regions.
    fn visit_regions(&mut self, ir: &Body, op: Op) -> Option<Op> {
        let earlier = self.outlines.entry((self.scope, outline(ir, op)?)).or_insert(op);
        if ir.is_erased(*earlier) || !self.is_open[ir.block_of(*earlier)] {
            *earlier = op;
        }
        Some(*earlier).filter(|&earlier| earlier != op)
    }
}

/// Larger ops are not compared, or each level of a deep nest would walk all those inside it.
const MAX_OUTLINED_OPS: usize = 128;

/// One fact in the [`outline`] of an op.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Op(*const OpDef, Option<Attr>),
    Word(Word),
    /// The number of ops in a region.
    Region(usize),
    /// The next value that the op defines.
    Defined(Type),
    Inner(usize),
    Outer(Value),
}

/// A description of `op` that is equal for two ops if they compute the same; none if it has to stay.
fn outline(ir: &Body, op: Op) -> Option<Vec<Part>> {
    let is_plain = |(count, op): (usize, Op)| {
        count < MAX_OUTLINED_OPS
            && ir.own_effects(op).is_empty()
            && ir.edges(op).is_empty()
            && !ir.op_def(op).traits.intersects(Traits::CONVERGENT | Traits::ISOLATED)
            && ir.regions(op).iter().all(|&region| ir.first_block(region) == ir.last_block(region))
    };
    ir.walk_op(op).enumerate().all(is_plain).then_some(())?;
    let mut parts = Vec::new();
    let mut numbers = FxHashMap::default();
    for op in ir.walk_op(op) {
        parts.push(Part::Op(ir.op_def(op), ir.attrs(op)));
        parts.extend(ir.properties(op).iter().chain(ir.segments(op)).copied().map(Part::Word));
        parts.extend(
            ir.operands(op)
                .iter()
                .map(|value| numbers.get(value).map_or(Part::Outer(*value), |&at| Part::Inner(at))),
        );
        let mut define = |parts: &mut Vec<_>, value| {
            numbers.insert(value, parts.len());
            parts.push(Part::Defined(ir.ty(value)));
        };
        ir.results(op).iter().for_each(|result| define(&mut parts, result));
        for &region in ir.regions(op) {
            let block = ir.first_block(region);
            parts.push(Part::Region(block.map_or(0, |block| ir.ops(block).count())));
            block.iter().flat_map(|&block| ir.args(block)).for_each(|&arg| define(&mut parts, arg));
        }
    }
    Some(parts)
}

/// The table takes its bucket from the low bits and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn hash(ir: &Body, op: Op) -> u32 {
    let mut hasher = FxHasher::default();
    std::ptr::from_ref(ir.op_def(op)).hash(&mut hasher);
    match *ir.operands(op) {
        [lhs, rhs] => (lhs.min(rhs), lhs.max(rhs)).hash(&mut hasher),
        ref operands => operands.iter().for_each(|operand| operand.hash(&mut hasher)),
    }
    ir.properties(op).iter().for_each(|word| word.hash(&mut hasher));
    (ir.ty(ir.result(op)), ir.attrs(op)).hash(&mut hasher);
    hasher.finish() as u32
}

fn are_equal(ir: &Body, first: Op, second: Op) -> bool {
    let ours = ir.operands(first);
    let theirs = ir.operands(second);
    let types = |op| ir.results(op).iter().map(|result| ir.ty(result));
    std::ptr::eq(ir.op_def(first), ir.op_def(second))
        && (ours == theirs || ir.has(first, Traits::COMMUTATIVE) && ours.iter().eq(theirs.iter().rev()))
        && ir.properties(first) == ir.properties(second)
        && ir.segments(first) == ir.segments(second)
        && ir.attrs(first) == ir.attrs(second)
        && types(first).eq(types(second))
}
