//! The canonicalization patterns of upstream's `cf`.
//!
//! The attributes of a branch, such as hints for the loop that it closes, stay on the branch that
//! takes its place.

use kopt_ir::{ApInt, Block, Body, Builder, Canonicalize, Def, Edge, Op, Rewrite, Value, Values};

use super::{Assert, Br, CondBr, Switch, taken_edge};
use crate::{Build, ub};

impl Canonicalize for Assert {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.const_u64(self.condition(b)).filter(|&holds| holds == 1).map(|_| b.erase(self)).is_some()
    }
}

impl Canonicalize for Br {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, merge_successor) || skip_empty_successors(b, *self)
    }
}

/// The plain branch that is the only way into `block`, from another block.
fn only_way_in(ir: &Body, block: Block) -> Option<Op> {
    Some(ir.edge_op(ir.single_incoming(block)?)).filter(|&op| ir.is::<Br>(op) && ir.block_of(op) != block)
}

/// A block that only this branch leads to becomes a part of the branch's block.
fn merge_successor(op: Br, ir: &Body) -> Option<impl Rewrite + use<>> {
    let block = ir.block_of(*op);
    let next = ir.edge_target(op.dest(ir));
    only_way_in(ir, next)?;
    // A chain is merged from its head, or the ops of its tail would move once for each link.
    let args = Values::from_slice(ir.operands(*op));
    only_way_in(ir, block).is_none().then_some(move |b: &mut Builder| {
        b.erase(op);
        b.inline_block(next, kopt_ir::Point::End(block), &args);
    })
}

/// Where `block` leads, if it only passes values on to another block.
pub fn forwarding_edge(ir: &Body, block: Block) -> Option<Edge> {
    let branch = ir.cast::<Br>(ir.first_op(block)?).filter(|&branch| ir.attrs(*branch).is_none())?;
    let stays_here = |&arg: &Value| ir.users(arg).all(|user| user == *branch);
    Some(branch.dest(ir))
        .filter(|&edge| ir.edge_target(edge) != block && ir.args(block).iter().all(stays_here))
}

/// Leads `edge` past its target, to where the target's [`forwarding_edge`] `onward` goes.
pub fn bypass(ir: &mut Body, edge: Edge, onward: Edge) {
    let through = |&value: &Value| match ir.origin(value) {
        Def::Arg(block, position) if block == ir.edge_target(edge) => ir.edge_args(edge)[position],
        _ => value,
    };
    let args: Values = ir.edge_args(onward).iter().map(through).collect();
    ir.set_edge_args(edge, &args);
    ir.set_edge_target(edge, ir.edge_target(onward));
}

/// An empty block with several ways in may head a loop, so `canonicalize` looks at those by itself.
fn skip_empty_successors(b: &mut Builder, op: Op) -> bool {
    let mut changed = false;
    for edge in b.edges(op) {
        let skipped = b.edge_target(edge);
        if let Some(onward) = b.single_incoming(skipped).and_then(|_| forwarding_edge(b, skipped)) {
            bypass(b, edge, onward);
            cut_off(b, vec![skipped]);
            changed = true;
        }
    }
    changed
}

/// Takes the edges out of those `blocks` that nothing leads to any more, and so on from there. The
/// joins behind them can then be simplified at once; the blocks themselves go with all unreachable ones.
fn cut_off(b: &mut Builder, mut blocks: Vec<Block>) {
    while let Some(block) = blocks.pop() {
        if b.incoming(block).next().is_none()
            && !b.successors(block).is_empty()
            && b.results(b.terminator(block)).is_empty()
        {
            let end = b.terminator(block);
            blocks.extend(b.targets(end));
            ub::Unreachable::create(&mut Builder::before(b, end));
            b.erase(end);
        }
    }
}

/// Puts the branch `new` in the place of `old`.
fn replace_branch(b: &mut Builder, old: Op, new: Op) {
    let targets = b.targets(old).to_vec();
    let attrs = b.attrs(old);
    b.set_attrs(new, attrs);
    b.erase(old);
    cut_off(b, targets);
}

/// Replaces the branch of `edge`, which the builder stands before, by one that always takes that edge.
pub fn always_take(b: &mut Builder, edge: Edge) {
    let target = b.edge_target(edge);
    let args = Values::from_slice(b.edge_args(edge));
    let new = Br::create(b, (target, &args));
    replace_branch(b, b.edge_op(edge), *new);
}

fn go_the_same_way(ir: &Body, first: Edge, second: Edge) -> bool {
    ir.edge_target(first) == ir.edge_target(second) && ir.edge_args(first) == ir.edge_args(second)
}

/// The only edge into the block of `op`, if that comes from a branch of the same kind on the same value.
fn earlier_decision(ir: &Body, op: Op) -> Option<Edge> {
    let edge = ir.single_incoming(ir.block_of(op))?;
    let earlier = ir.edge_op(edge);
    (earlier != op
        && std::ptr::eq(ir.op_def(earlier), ir.op_def(op))
        && ir.operands(earlier)[0] == ir.operands(op)[0])
        .then_some(edge)
}

impl Canonicalize for CondBr {
    fn canonicalize(self, b: &mut Builder) -> bool {
        only_possible_edge(self, b).map(|edge| always_take(b, edge)).is_some()
            || skip_empty_successors(b, *self)
            || b.apply(self, select_arguments)
            || propagate_condition(b, self)
    }
}

fn only_possible_edge(op: CondBr, ir: &Body) -> Option<Edge> {
    let on_true = op.on_true(ir);
    let on_false = op.on_false(ir);
    let is_never =
        |edge| ir.first_op(ir.edge_target(edge)).is_some_and(|first| ir.is::<ub::Unreachable>(first));
    let known = ir.constant(op.condition(ir)).and_then(|condition| taken_edge(ir, *op, condition));
    known
        .or_else(|| earlier_decision(ir, *op).map(|edge| ir.edges(*op).at(ir.edge_position(edge))))
        .or_else(|| (go_the_same_way(ir, on_true, on_false) || is_never(on_false)).then_some(on_true))
        .or_else(|| is_never(on_true).then_some(on_false))
}

/// Two edges that are the only ways into one block become one edge that passes selects.
fn select_arguments(op: CondBr, ir: &Body) -> Option<impl Rewrite + use<>> {
    let on_true = op.on_true(ir);
    let on_false = op.on_false(ir);
    let target = ir.edge_target(on_true);
    (target == ir.edge_target(on_false) && ir.incoming(target).nth(2).is_none()).then_some(
        move |b: &mut Builder| {
            let condition = op.condition(b);
            let pairs: Vec<_> =
                b.edge_args(on_true).iter().copied().zip(b.edge_args(on_false).iter().copied()).collect();
            let args: Values = pairs
                .into_iter()
                .map(|(yes, no)| if yes == no { yes } else { b.select(condition, yes, no) })
                .collect();
            let new = Br::create(b, (target, &args));
            replace_branch(b, *op, *new);
        },
    )
}

/// Looking at all uses would cost their square where many branches test one condition.
const USES_SEARCHED: usize = 64;

/// In a block that only one side of the branch leads to, the condition is known.
fn propagate_condition(b: &mut Builder, op: CondBr) -> bool {
    let condition = op.condition(b);
    let mut changed = false;
    for (edge, truth) in [(op.on_true(b), true), (op.on_false(b), false)] {
        let target = b.edge_target(edge);
        if b.single_incoming(target).is_none() || target == b.block() {
            continue;
        }
        let uses = b
            .uses(condition)
            .take(USES_SEARCHED)
            .filter(|&operand| b.parent_block(b.user(operand)) == Some(target));
        for operand in uses.collect::<Vec<_>>() {
            let known = b.bool(truth);
            b.set_use(operand, known);
            changed = true;
        }
    }
    changed
}

impl Canonicalize for Switch {
    fn canonicalize(self, b: &mut Builder) -> bool {
        only_possible_case(self, b).map(|edge| always_take(b, edge)).is_some()
            || b.apply(self, drop_cases)
            || skip_empty_successors(b, *self)
    }
}

fn only_possible_case(op: Switch, ir: &Body) -> Option<Edge> {
    let decided = || {
        let edge = earlier_decision(ir, *op)?;
        let value = ir
            .cast::<Switch>(ir.edge_op(edge))?
            .values(ir)
            .get(ir.edge_position(edge).checked_sub(1)?)?
            .clone();
        Some(kopt_ir::Attr::from_bits(ir, ir.ty(op.flag(ir)), value))
    };
    let known = ir.constant(op.flag(ir)).or_else(decided).and_then(|flag| taken_edge(ir, *op, flag));
    known.or_else(|| (ir.edges(*op).len() == 1).then(|| op.default(ir)))
}

/// Drops the cases that go where the default goes, and those that an earlier switch has ruled out.
fn drop_cases(op: Switch, ir: &Body) -> Option<impl Rewrite + use<>> {
    let earlier = earlier_decision(ir, *op).filter(|&edge| ir.edge_position(edge) == 0);
    let earlier = earlier.and_then(|edge| ir.cast::<Switch>(ir.edge_op(edge)));
    let mut seen: rustc_hash::FxHashSet<ApInt> =
        earlier.into_iter().flat_map(|earlier| earlier.values(ir)).collect();
    let default = op.default(ir);
    let is_needed =
        |(value, edge): &(ApInt, Edge)| seen.insert(value.clone()) && !go_the_same_way(ir, *edge, default);
    let (values, edges): (Vec<_>, Vec<_>) =
        op.values(ir).into_iter().zip(op.cases(ir)).filter(is_needed).unzip();
    (edges.len() + 1 < ir.edges(*op).len()).then_some(move |b: &mut Builder| {
        let ways: Vec<_> = [default]
            .iter()
            .chain(&edges)
            .map(|&edge| (b.edge_target(edge), b.edge_args(edge).to_vec()))
            .collect();
        let ways: Vec<_> = ways.iter().map(|(target, args)| (*target, &args[..])).collect();
        let new = Switch::create(b, op.flag(b), Switch::pack_values(b, &values), ways[0], &ways[1..]);
        replace_branch(b, *op, *new);
    })
}
