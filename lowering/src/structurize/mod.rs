//! Turns any control flow into nested branches and loops, as Vulkan demands.
//!
//! `order` finds the loops, `plan` nests the blocks, and this file builds what was planned. Block arguments,
//! and values that the nesting hides from their users, go through stack slots: passing them out level by
//! level would grow the code faster than linearly, and every driver turns such slots back into registers.
//!
//! A loop's steps stand under its branch, where NVIDIA's Vulkan driver cannot count them. It would unroll such loops,
//! but gets some of them wrong.

mod order;
mod plan;

use std::ops::Range;

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, cf, func, scf, target, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Dominance, IdMap, Op, Point, Region, Result, Type, Value, Values, pass};
use rustc_hash::FxHashMap;

use crate::slots::{Slot, carry_in_slots, hoist_constants};
use order::Graph;
use plan::{Item, Plan, ROOT};

/// The attributes that move from a loop's back edge to its `scf.while`.
const LOOP_HINTS: [&str; 2] = [target::UNROLL, target::INTERLEAVE];

/// Replaces the blocks of each function by one, with `scf.if`, `scf.index_switch` and `scf.while` in it.
///
/// It takes any graph of `cf` branches, irreducible ones too. No block is copied, the code grows linearly, and
/// work-items that part meet again before the first block that both paths reach. The new ops have no results.
#[pass("structurize", on = Functions)]
pub struct Structurize {
    /// Leave functions alone in which every loop has one entry. OpenCL does not promise to run the others,
    /// PoCL 7.1 crashes on them, and `ptxas` 13 can make a loop around them endless.
    pub only_irreducible: bool,
}

impl Pass for Structurize {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        ir.erase_unreachable_blocks();
        let blocks = ir.reverse_post_order(ir.root_region());
        let loc = ir.loc(ir.root());
        let numbers = number(&blocks);
        let is_reducible = || {
            let dominance = cx.analysis::<Dominance>(ir);
            let is_plain = |from, &to: &Block| numbers[to] > numbers[from] || dominance.dominates(to, from);
            blocks.iter().all(|&from| ir.successors(from).iter().all(|to| is_plain(from, to)))
        };
        if blocks.len() == 1 || self.only_irreducible && is_reducible() {
            return Ok(());
        }
        blocks.iter().try_for_each(|&block| check_terminator(ir, ir.terminator(block)))?;
        let plan = Plan::new(&graph(ir, &blocks, &numbers));

        hoist_constants(ir);
        let mut slots = vec![Vec::new()];
        for &block in &blocks[1..] {
            slots.push(receive_in_slots(ir, block)?);
        }
        let results = ir.signature(ir.root()).results.clone();
        slots.push(results.iter().map(|&ty| Slot::new(ir, ty, loc)).collect::<Result<_>>()?);
        carry_in_slots(ir, None, |ir, value, user| {
            let outermost =
                ir.ancestors(user).find(|&op| ir.parent_op(op) == Some(ir.root())).unwrap_or(user);
            ir.defining_block(value)
                .is_none_or(|from| plan.is_visible(numbers[from], numbers[ir.block_of(outermost)]))
        })?;

        let next = Slot::new(ir, Type::I32, loc)?;
        let branches = blocks.iter().map(|&block| ir.terminator(block)).collect();
        let back_edges = back_edges(ir, &blocks, &plan);
        let mut nester =
            Nester { plan: &plan, blocks: &blocks, branches, back_edges, slots, next, pending: Vec::new() };
        nester.build(ir);
        blocks[1..].iter().for_each(|&block| ir.erase_block(block));
        Ok(())
    }
}

/// The blocks of a function as its structured form has them: a loop's come before what follows it.
pub(crate) struct ProgramOrder {
    pub blocks: Vec<Block>,
    pub loops: Vec<Cycle>,
}

/// A loop of a [`ProgramOrder`], which may have several entries.
pub(crate) struct Cycle {
    /// The positions of its blocks.
    pub blocks: Range<usize>,
    /// The blocks that its back edges go to.
    pub heads: Vec<Block>,
}

impl ProgramOrder {
    pub(crate) fn of(ir: &Body) -> Self {
        let blocks = ir.reverse_post_order(ir.root_region());
        let order = order::order(&graph(ir, &blocks, &number(&blocks)));
        let cycle = |cycle: order::Loop| Cycle {
            blocks: cycle.labels,
            heads: cycle.heads.into_iter().map(|head| blocks[head]).collect(),
        };
        Self {
            blocks: order.blocks.into_iter().filter_map(|number| blocks.get(number).copied()).collect(),
            loops: order.loops.into_iter().map(cycle).collect(),
        }
    }
}

fn number(blocks: &[Block]) -> IdMap<Block, usize> {
    let mut numbers = IdMap::default();
    blocks.iter().enumerate().for_each(|(number, &block)| numbers[block] = number);
    numbers
}

/// The graph of `blocks`, with one more that stands for the function's end.
fn graph(ir: &Body, blocks: &[Block], numbers: &IdMap<Block, usize>) -> Graph {
    let successors = |&block: &Block| match ir.successors(block) {
        [] => vec![blocks.len()],
        targets => targets.iter().map(|&target| numbers[target]).collect(),
    };
    Graph { successors: blocks.iter().map(successors).chain([Vec::new()]).collect() }
}

/// Refuses a terminator that has no structured form.
fn check_terminator(ir: &Body, op: Op) -> Result<()> {
    let is_narrow = |switch: cf::Switch| ir.ty(switch.flag(ir)).int_width() <= Some(64);
    let is_end = ir.is::<func::Return>(op) || ir.is::<ub::Unreachable>(op);
    if is_end || ir.is::<cf::Br>(op) || ir.is::<cf::CondBr>(op) || ir.cast(op).is_some_and(is_narrow) {
        return Ok(());
    }
    Err(ir.error(op, "cannot be structurized").with_help("lower it to the branches of 'cf' first"))
}

/// For the label of each loop's head, a branch back to it that has hints for the loop.
fn back_edges(ir: &Body, blocks: &[Block], plan: &Plan) -> FxHashMap<usize, Op> {
    let mut branches = FxHashMap::default();
    for (number, &block) in blocks.iter().enumerate() {
        let branch = ir.terminator(block);
        if LOOP_HINTS.iter().any(|hint| ir.attr(branch, hint).is_some()) {
            let labels = plan.edges[number].iter().map(|edge| plan.labels[edge.target]);
            branches.extend(
                labels.filter(|&label| label <= plan.labels[number]).max().map(|head| (head, branch)),
            );
        }
    }
    branches
}

/// Makes `block` read its arguments from new slots.
fn receive_in_slots(ir: &mut Body, block: Block) -> Result<Vec<Slot>> {
    let start = ir.start_of(block);
    let args = Values::from_slice(ir.args(block));
    let receive = |arg: Value| {
        let loc = ir.value_loc(arg);
        let slot = Slot::new(ir, ir.ty(arg), loc)?;
        let loaded = slot.load(&mut Builder::new(ir, start, loc));
        ir.replace_uses(arg, loaded);
        Ok(slot)
    };
    args.into_iter().map(receive).collect()
}

/// Builds the scopes of a plan, and moves the code of the old blocks into them.
struct Nester<'a> {
    plan: &'a Plan,
    blocks: &'a [Block],
    /// The terminator of each block.
    branches: Vec<Op>,
    back_edges: FxHashMap<usize, Op>,
    /// The slots of each block's arguments; the last are those of the function's results.
    slots: Vec<Vec<Slot>>,
    next: Slot,
    /// The scopes that are still to be filled, each with the op before which its items go.
    pending: Vec<(usize, Op)>,
}

impl Nester<'_> {
    fn build(&mut self, ir: &mut Body) {
        self.pending.push((ROOT, self.branches[0]));
        while let Some((scope, end)) = self.pending.pop() {
            let b = &mut Builder::before(ir, end);
            for item in &self.plan.scopes[scope].items {
                match item {
                    &Item::Block(number) if number < self.blocks.len() => self.place(b, number),
                    &Item::Block(number) => {
                        let results: Values = self.slots[number].iter().map(|slot| slot.load(b)).collect();
                        func::Return::build(b, &results);
                    }
                    Item::Guard { labels, body } => {
                        let is_wanted = self.is_next(b, labels);
                        let guard = scf::If::create(b, is_wanted, &[]);
                        self.pending.push((*body, yielding_block(b, guard.then_region(b))));
                    }
                    Item::Loop { labels, body } => {
                        let repeat = scf::While::create(b, &[], &[]);
                        for hint in LOOP_HINTS {
                            let value =
                                self.back_edges.get(&labels.start).and_then(|&branch| b.attr(branch, hint));
                            b.set_attr(*repeat, hint, value);
                        }
                        yielding_block(b, repeat.after(b));
                        let region = repeat.before(b);
                        let block = b.append_block(region, &[]);
                        let inside = &mut b.at(Point::End(block));
                        let again = self.is_next(inside, labels);
                        scf::Condition::build(inside, again, &[]);
                        self.pending.push((*body, b.first_op(block).expect("the test was built")));
                    }
                }
            }
        }
        ir.erase(self.branches[0]);
    }

    fn is_next(&self, b: &mut Builder, labels: &Range<usize>) -> Value {
        let next = self.next.load(b);
        if labels.len() == 1 {
            return b.cmpi(IntPredicate::Eq, next, labels.start as i64);
        }
        let position = b.subi(next, labels.start as i64);
        b.cmpi(IntPredicate::Ult, position, labels.len() as i64)
    }

    /// Moves the code of a block to the builder, and builds its branch.
    fn place(&mut self, b: &mut Builder, number: usize) {
        let branch = self.branches[number];
        let point = b.point;
        while let Some(op) = b.first_op(self.blocks[number]).filter(|&op| number != 0 && op != branch) {
            b.insert(op, point);
        }
        b.loc = b.loc(branch);
        let arms: Vec<Region> = match b.cast::<cf::Switch>(branch) {
            _ if self.plan.edges[number].len() == 1 => return self.take_edge(b, number, 0),
            Some(switch) => {
                let cases: Vec<i64> = switch.values(b).iter().map(|case| case.low_u64() as i64).collect();
                let flag = switch.flag(b);
                let flag = if b.ty(flag).int_width() < Some(32) { b.zext(flag, Type::I32) } else { flag };
                let flag = b.zext(flag, Type::INDEX);
                let choice = scf::IndexSwitch::create(b, flag, &cases, &[], cases.len());
                b.regions(*choice).to_vec()
            }
            None => {
                let condition = b.operands(branch)[0];
                let choice = scf::If::create(b, condition, &[]);
                b.regions(*choice).to_vec()
            }
        };
        for (index, arm) in arms.into_iter().enumerate() {
            let end = yielding_block(b, arm);
            self.take_edge(&mut b.at(Point::Before(end)), number, index);
            self.pending.push((self.plan.edges[number][index].scope, end));
        }
    }

    /// Stores what an edge passes, and where it leads.
    fn take_edge(&self, b: &mut Builder, number: usize, index: usize) {
        let branch = self.branches[number];
        let edge = self.plan.edges[number][index];
        let values: Values = if b.edges(branch).is_empty() {
            b.operands(branch)
        } else {
            b.edge_args(b.edges(branch).at(index))
        }
        .into();
        self.slots[edge.target].iter().zip(values).for_each(|(slot, value)| slot.store(b, value));
        if edge.sets_next {
            let label = b.int(Type::I32, self.plan.labels[edge.target] as i64);
            self.next.store(b, label);
        }
    }
}

/// Gives `region` a block that only yields, and returns that op.
fn yielding_block(b: &mut Builder, region: Region) -> Op {
    let block = b.append_block(region, &[]);
    *scf::Yield::create(&mut b.at(Point::End(block)), &[])
}
