//! Which values are the same in all work-items of a workgroup, and which are sure to differ.
//!
//! The two are separate questions with cautious answers, so for many values neither is known. A value
//! can differ although its operands do not: after `if (id < 5) x = 1; else x = 2;` the argument for `x`
//! is passed only constants.

use kopt_dialects::arith::{Cast, CmpI, IntBinary, IntPredicate, Select};
use kopt_dialects::gpu::{self, GridId, SubgroupId};
use kopt_dialects::interfaces::RegionBranch;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Block, Body, Effects, IdMap, Op, Traits, Type, Value};

use super::dataflow::{Dataflow, Facts, solve};
use super::{Address, PostDominance};

/// The uniformity of the values and blocks of one function. Only a kernel's parameters are uniform.
///
/// Work-items that are about to throw do not count, as they take part in nothing further.
pub struct Uniformity {
    may_differ: IdMap<Value, bool>,
    may_diverge: IdMap<Block, bool>,
    spreads: Facts<Spread>,
    joins: PostDominance,
    is_doomed: IdMap<Block, bool>,
}

impl Uniformity {
    /// Analyzes the function `ir`, at the structured or the middle level.
    pub fn new(ir: &Body) -> Self {
        let is_doomed = doomed_blocks(ir);
        let joins = PostDominance::ignoring(ir, |block| is_doomed[block]);
        let (may_differ, may_diverge, spreads) = Default::default();
        let mut this = Self { may_differ, may_diverge, spreads, joins, is_doomed };
        Marker {
            ir,
            found: &mut this,
            values: Vec::new(),
            blocks: Vec::new(),
            marked_until: IdMap::default(),
        }
        .run();
        this.spreads = solve(ir, &Spreads(&this.may_differ));
        this
    }

    /// Whether all work-items of a workgroup that entered the function together run `block` together.
    pub fn is_uniform_block(&self, block: Block) -> bool {
        !self.may_diverge[block]
    }

    /// Whether `value` is the same in all work-items of a workgroup.
    pub fn is_uniform(&self, value: Value) -> bool {
        !self.may_differ[value]
    }

    /// Whether `value` follows the work-item's id so closely that it differs within some workgroup,
    /// unless the launch's sizes happen to prevent that.
    pub(crate) fn surely_differs(&self, value: Value) -> bool {
        matches!(self.spreads[value], Some(Spread::Local | Spread::Scaled | Spread::Global))
    }

    /// The first block after `block` where its ways meet again; `None` if only the end of its region is.
    pub(crate) fn join_after(&self, block: Block) -> Option<Block> {
        self.joins.parent(block)
    }

    /// The successors of `block` that do not lead only to a throw.
    pub(crate) fn live_successors<'a>(
        &'a self,
        ir: &'a Body,
        block: Block,
    ) -> impl Iterator<Item = Block> + 'a {
        ir.successors(block).iter().copied().filter(|&next| !self.is_doomed[next])
    }
}

impl Analysis for Uniformity {
    fn compute(ir: &Body, _: &PassContext) -> Self {
        Self::new(ir)
    }
}

/// The blocks from which every path ends in a throw or in undefined behaviour.
pub fn doomed_blocks(ir: &Body) -> IdMap<Block, bool> {
    let mut is_doomed = IdMap::<Block, bool>::default();
    let mut doomed_edges = IdMap::<Block, usize>::default();
    let ends = |&block: &Block| {
        ir.successors(block).is_empty() && !ir.last_op(block).is_none_or(|end| ir.has(end, Traits::RETURN))
    };
    let mut pending: Vec<Block> =
        ir.all_regions().into_iter().flat_map(|region| ir.blocks(region).skip(1)).filter(ends).collect();
    while let Some(block) = pending.pop() {
        is_doomed[block] = true;
        for earlier in ir.predecessors(block) {
            doomed_edges[earlier] += 1;
            pending.extend((doomed_edges[earlier] == ir.successors(earlier).len()).then_some(earlier));
        }
    }
    is_doomed
}

/// Marks all that may differ, starting from the ids.
struct Marker<'a> {
    ir: &'a Body,
    found: &'a mut Uniformity,
    values: Vec<Value>,
    blocks: Vec<Block>,
    /// For a block whose post-dominators are marked up to some join: that join.
    marked_until: IdMap<Block, Option<Option<Block>>>,
}

impl Marker<'_> {
    fn run(mut self) {
        let ir = self.ir;
        if let Some(entry) = ir.entry().filter(|_| !is_kernel(ir)) {
            self.mark_all(ir.args(entry).iter().copied());
        }
        for op in ir.walk().filter(|&op| is_source(ir, op)) {
            self.mark_op(op);
        }
        loop {
            if let Some(value) = self.values.pop() {
                for operand in ir.uses(value) {
                    match ir.receiving_arg(operand) {
                        Some(arg) => self.mark_all([arg]),
                        None => self.mark_user(ir.user(operand), ir.use_position(operand)),
                    }
                }
            } else if let Some(block) = self.blocks.pop() {
                // Work-items may be in different iterations of a loop here, so only pure ops stay uniform.
                self.mark_all(ir.args(block).iter().copied());
                ir.ops(block)
                    .filter(|&op| !ir.own_effects(op).is_empty() || !ir.regions(op).is_empty())
                    .for_each(|op| self.mark_op(op));
                self.mark_branch(block);
            } else {
                return;
            }
        }
    }

    fn mark_all(&mut self, values: impl IntoIterator<Item = Value>) {
        for value in values {
            if !std::mem::replace(&mut self.found.may_differ[value], true) {
                self.values.push(value);
            }
        }
    }

    fn mark_block(&mut self, block: Block) {
        if !std::mem::replace(&mut self.found.may_diverge[block], true) {
            self.blocks.push(block);
        }
    }

    fn mark_op(&mut self, op: Op) {
        let ir = self.ir;
        self.mark_all(ir.results(op));
        ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).for_each(|block| self.mark_block(block));
    }

    fn mark_user(&mut self, op: Op, position: usize) {
        let ir = self.ir;
        if !ir.edges(op).is_empty() {
            return self.mark_branch(ir.block_of(op));
        }
        let owner = if ir.has(op, Traits::TERMINATOR) {
            ir.parent_op(op).filter(|&op| op != ir.root())
        } else {
            Some(op)
        };
        let Some(owner) = owner else { return };
        let value = ir.operands(op)[position];
        let ways = ir.interface::<dyn RegionBranch>(owner);
        let ways = ways.map(|branch| branch.transfers(ir, op, &|_| None)).unwrap_or_default();
        let pairs = ways.iter().flat_map(|way| way.passed.iter().zip(&way.receivers));
        self.mark_all(pairs.filter(|&(&passed, _)| passed == value).map(|(_, &receiver)| receiver));
        // The operands that steer come before those that are only handed on.
        if position + ways.iter().map(|way| way.passed.len()).max().unwrap_or(0) < ir.operands(op).len() {
            self.mark_op(owner);
        }
    }

    /// The work-items may take different edges out of `block`, and meet again only at its join.
    fn mark_branch(&mut self, block: Block) {
        let ir = self.ir;
        let ways: Vec<Block> = self.found.live_successors(ir, block).collect();
        if ways.len() < 2 {
            return;
        }
        let join = self.found.join_after(block);
        for way in ways {
            let mut next = Some(way);
            while let Some(inner) = next.filter(|_| next != join) {
                self.mark_block(inner);
                let is_done = self.marked_until[inner].replace(join) == Some(join);
                next = if is_done { join } else { self.found.join_after(inner) };
            }
        }
        self.mark_all(join.into_iter().flat_map(|join| ir.args(join)).copied());
        let owner = ir.block_op(block).filter(|&op| op != ir.root() && join.is_none());
        self.mark_all(owner.into_iter().flat_map(|op| ir.results(op)));
    }
}

fn is_kernel(ir: &Body) -> bool {
    gpu::is_kernel(ir, ir.root())
}

/// Whether `op` reads an id that not all work-items of a workgroup share.
pub fn is_own_id(ir: &Body, op: Op) -> bool {
    matches!(ir.family(op), Some(GridId::ThreadId | GridId::GlobalId))
        || matches!(ir.family(op), Some(SubgroupId::LaneId | SubgroupId::SubgroupIndex))
}

/// Whether the results of `op` may differ even if its operands do not.
fn is_source(ir: &Body, op: Op) -> bool {
    if ir.family::<GridId>(op).is_some() || ir.family::<SubgroupId>(op).is_some() {
        return is_own_id(ir, op);
    }
    if ir.own_effects(op) == Effects::READ {
        return !ir.operands(op).first().is_some_and(|&memory| is_shared_memory(ir, memory));
    }
    let is_opaque = if ir.regions(op).is_empty() {
        // What takes no operand and is no constant, such as a clock or undefined bits, is each work-item's own.
        let is_of_launch = ir.is::<mem::DynamicWorkgroup>(op)
            || ir.is::<mem::DynamicWorkgroupSize>(op)
            || ir.is::<mem::GridWorkspace>(op);
        ir.operands(op).is_empty() && !ir.has(op, Traits::CONSTANT) && !is_of_launch
    } else {
        ir.interface::<dyn RegionBranch>(op).is_none()
    };
    is_opaque || !ir.own_effects(op).is_empty() || ir.has(op, Traits::CONVERGENT)
}

/// Whether one address or memref means the same bytes to all work-items.
fn is_shared_memory(ir: &Body, memory: Value) -> bool {
    let address = Address::of(ir, memory);
    let is_parameter =
        ir.entry_position(address.object).is_some_and(|at| at < ir.signature(ir.root()).inputs.len());
    !matches!(address.space, Space::Generic | Space::Private) || is_parameter
}

/// How a value follows the work-item's id.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spread {
    /// It differs, and is as small as the position in the workgroup.
    Local,
    /// It is a multiple of one that is local, so no constant is known to lie among its values.
    Scaled,
    /// It differs, and may be of any size.
    Global,
    Unknown,
}

/// Every workgroup that is worth launching has so many work-items, but it need not have more.
const SMALL_WORKGROUP: i64 = 32;

struct Spreads<'a>(&'a IdMap<Value, bool>);

impl Dataflow for Spreads<'_> {
    type Fact = Spread;

    fn unknown(&self, _: &Body, _: Value) -> Spread {
        Spread::Unknown
    }

    fn join(&self, first: Spread, second: Spread) -> Spread {
        match (first, second) {
            (Spread::Unknown, _) | (_, Spread::Unknown) => Spread::Unknown,
            _ if first == second => first,
            (Spread::Scaled, _) | (_, Spread::Scaled) => Spread::Scaled,
            _ => Spread::Global,
        }
    }

    fn transfer(&self, ir: &Body, op: Op, facts: &Facts<Spread>, results: &mut Vec<Spread>) {
        results.extend(self.spread(ir, op, facts));
    }
}

impl Spreads<'_> {
    fn spread(&self, ir: &Body, op: Op, facts: &Facts<Spread>) -> Option<Spread> {
        match (ir.family(op), ir.family(op)) {
            (Some(GridId::ThreadId), _) | (_, Some(SubgroupId::LaneId)) => return Some(Spread::Local),
            (Some(GridId::GlobalId), _) => return Some(Spread::Global),
            _ => {}
        }
        let (lhs, rhs) = match (ir.operands(op), ir.family::<Cast>(op)) {
            (
                &[input],
                Some(Cast::ExtUI | Cast::ExtSI | Cast::TruncI | Cast::IndexCast | Cast::IndexCastUI),
            ) => return facts[input],
            // `a && b` or `a || b`, where `b` may be poison.
            (&[a, b, other] | &[a, other, b], _)
                if ir.is::<Select>(op) && ir.ty(b) == Type::I1 && ir.constant(other).is_some() =>
            {
                return both_split(facts[a]?, facts[b]?);
            }
            (&[lhs, rhs], _) => (lhs, rhs),
            _ => return None,
        };
        if ir.ty(lhs) == Type::I1 && matches!(ir.family(op), Some(IntBinary::AndI | IntBinary::OrI)) {
            return both_split(facts[lhs]?, facts[rhs]?);
        }
        let is_first = self.0[lhs];
        let (spread, other) = if is_first { (facts[lhs]?, rhs) } else { (facts[rhs]?, lhs) };
        if spread == Spread::Unknown || self.0[other] {
            return None;
        }
        let constant = ir.const_i64(other);
        if let Some(test) = ir.cast::<CmpI>(op) {
            let predicate = if is_first { test.predicate(ir) } else { test.predicate(ir).swapped() };
            return splits(predicate, constant, spread).then_some(Spread::Local);
        }
        let scaled = if spread == Spread::Local { Spread::Scaled } else { spread };
        match (ir.family::<IntBinary>(op)?, constant) {
            (IntBinary::XOrI, Some(_)) if ir.ty(other) == Type::I1 => Some(spread),
            (IntBinary::AddI | IntBinary::SubI, Some(1 | -1)) if spread == Spread::Local => {
                Some(Spread::Local)
            }
            (IntBinary::AddI | IntBinary::SubI, None) => Some(Spread::Global),
            (IntBinary::OrI, None) if spread == Spread::Local && is_workgroup_start(ir, other) => {
                Some(Spread::Global)
            }
            (IntBinary::AddI | IntBinary::SubI, Some(_)) if spread != Spread::Local => Some(spread),
            (IntBinary::MulI, Some(1..0x10000)) => Some(scaled),
            (IntBinary::ShLI, Some(0..16)) if is_first => Some(scaled),
            (IntBinary::AndI, Some(1)) => Some(Spread::Local),
            (IntBinary::RemUI | IntBinary::RemSI, Some(2..)) if is_first => Some(Spread::Local),
            _ => None,
        }
    }
}

/// Each test of a guard such as `x < width && y < height` cuts through some workgroup, so the whole does.
fn both_split(first: Spread, second: Spread) -> Option<Spread> {
    (first == Spread::Local && second == Spread::Local).then_some(Spread::Local)
}

/// Whether `value` is shifted so far that or-ing a position to it adds that. LLVM writes `group * 64 + id` so.
fn is_workgroup_start(ir: &Body, value: Value) -> bool {
    let amount = IntBinary::ShLI.operands_of(ir, value).and_then(|[_, amount]| ir.const_i64(amount));
    amount.is_some_and(|amount| amount >= SMALL_WORKGROUP.ilog2().into())
}

/// Whether comparing a value of this spread with `bound`, a constant or not, gives both answers.
fn splits(predicate: IntPredicate, bound: Option<i64>, spread: Spread) -> bool {
    use IntPredicate::{Eq, Ne, Sge, Slt, Uge, Ult};
    let Some(bound) = bound else { return true };
    if spread == Spread::Scaled {
        return false;
    }
    let last_below = if matches!(predicate, Slt | Ult | Sge | Uge) { bound.saturating_sub(1) } else { bound };
    let limit = if spread == Spread::Local { SMALL_WORKGROUP - 1 } else { i64::from(i32::MAX) - 1 };
    (0..limit).contains(&last_below)
        && (matches!(predicate, Eq | Ne)
            || spread == Spread::Local
            || (last_below + 1) % SMALL_WORKGROUP != 0)
}
