//! Structured control flow becomes blocks and branches, in the order that upstream MLIR gives them.
//!
//! Outer ops go first, so a block moves to its final region once. The ops of a block go last to
//! first, so an op moves to its final block once.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, scf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Block, Body, Builder, Op, Point, Region, Result, Traits, Type, Value, Values, pass};

use crate::idioms::switch;

/// Replaces every `scf` op with `cf` branches. Parallel loops become sequential ones.
#[pass("convert-scf-to-cf", on = Functions, title = "SCFToControlFlowPass")]
pub struct ConvertScfToCf {
    /// Keeps an induction variable of fewer than 64 bits from wrapping around when its last step passes the
    /// greatest value of its type, which upstream does not.
    pub guard_overflow: bool,
    /// Makes no difference, as a conversion never rolls back here; upstream's pipelines may name it.
    #[option(default = true)]
    pub allow_pattern_rollback: bool,
}

impl Pass for ConvertScfToCf {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use scf::*;
        [
            kopt_ir::ops![If, IndexSwitch, ExecuteRegion, For, While, Condition, Yield] as &[_],
            kopt_ir::ops![Parallel, Reduce, ReduceReturn, Forall, InParallel],
        ]
        .concat()
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let mut pending: Vec<Block> = ir.blocks(ir.root_region()).collect();
        while let Some(block) = pending.pop() {
            let mut cursor = ir.last_op(block);
            while let Some(mut op) = cursor {
                if !ir.regions(op).is_empty() {
                    op = as_sequential_loop(ir, op)?;
                    pending.extend(ir.regions(op).iter().flat_map(|&region| ir.blocks(region)));
                    cursor = ir.prev_op(op);
                    self.lower(ir, op)?;
                } else {
                    cursor = ir.prev_op(op);
                }
            }
        }
        Ok(())
    }
}

impl ConvertScfToCf {
    fn lower(&self, ir: &mut Body, op: Op) -> Result<()> {
        if ir.op_def(op).dialect() != "scf" {
            return Ok(());
        }
        if let Some(parent) = ir.parent_op(op).filter(|&parent| ir.has(parent, Traits::SINGLE_BLOCK)) {
            return Err(ir.error(
                op,
                format!("cannot become branches inside '{}', which has one block", ir.name(parent)),
            ));
        }
        let head = ir.block_of(op);
        let loc = ir.loc(op);
        let tail = ir.split_block(ir.after(op));
        let b = &mut Builder::at_end(ir, head, loc);
        let results = if let Some(op) = b.cast(op) {
            lower_for(b, op, tail, self.guard_overflow)
        } else if let Some(op) = b.cast(op) {
            lower_if(b, op, tail)
        } else if let Some(op) = b.cast(op) {
            lower_while(b, op, tail)
        } else if let Some(op) = b.cast(op) {
            lower_switch(b, op, tail)
        } else if let Some(once) = b.cast::<scf::ExecuteRegion>(op) {
            let results = add_results(b, op, tail);
            let entry = splice_arm(b, once.region(b), tail);
            b.br(entry, &[]);
            results
        } else {
            return Err(b.error(op, "has no conversion to branches"));
        };
        b.replace(op, &results);
        Ok(())
    }
}

/// Gives `block` an argument for each result of `op`.
fn add_results(b: &mut Builder, op: Op, block: Block) -> Values {
    let loc = b.loc;
    b.result_types(op).into_iter().map(|ty| b.add_arg(block, ty, loc)).collect()
}

/// Moves the blocks of `region` before `next`, and returns the first; or `next` if it has none.
fn splice(b: &mut Builder, region: Region, next: Block) -> Block {
    let entry = b.first_block(region);
    let outer = b.parent_region(next).expect("a block in a region");
    b.move_blocks(region, outer, Some(next));
    entry.unwrap_or(next)
}

/// Erases the terminator of `block`, and returns its operands.
fn take_terminator(b: &mut Builder, block: Block) -> Values {
    let end = b.terminator(block);
    let values = b.operands(end).into();
    b.erase(end);
    values
}

/// [`splice`], with what the region yields passed to `join`.
fn splice_arm(b: &mut Builder, region: Region, join: Block) -> Block {
    let mut next = b.first_block(region);
    while let Some(block) = next {
        if b.is::<scf::Yield>(b.terminator(block)) {
            let values = take_terminator(b, block);
            b.at(Point::End(block)).br(join, &values);
        }
        next = b.next_block(block);
    }
    splice(b, region, join)
}

fn lower_if(b: &mut Builder, op: scf::If, tail: Block) -> Values {
    let mut join = tail;
    if !op.results(b).is_empty() {
        let head = b.block();
        join = b.block_after(head, &[]);
        b.at(Point::End(join)).br(tail, &[]);
    }
    let results = add_results(b, *op, join);
    let [then, otherwise] = [op.then_region(b), op.else_region(b)].map(|arm| splice_arm(b, arm, join));
    b.cond_br(op.condition(b), (then, &[]), (otherwise, &[]));
    results
}

fn lower_switch(b: &mut Builder, op: scf::IndexSwitch, tail: Block) -> Values {
    let results = add_results(b, *op, tail);
    let values = op.cases(b).to_vec();
    let arms = op.case_regions(b).to_vec();
    let cases: Vec<_> =
        values.into_iter().zip(arms.into_iter().map(|arm| splice_arm(b, arm, tail))).collect();
    let default = splice_arm(b, op.default_region(b), tail);
    // Upstream truncates to 32 bits, which takes case 1 for the value 2^32 + 1.
    let flag = b.sext(op.arg(b), Type::I64);
    switch(b, flag, &cases, (default, &[]));
    results
}

/// Gives the branch that ends `latch` the hints on the loop `op`.
fn keep_loop_hints(ir: &mut Body, op: Op, latch: Block) {
    if ir.attrs(op).is_some() {
        let hints = ir.attr_entries(op).iter().copied().filter(|(name, _)| name.as_str(ir).contains('.'));
        ir.set_attrs(ir.terminator(latch), Some(Attr::dict(ir, hints)));
    }
}

fn lower_for(b: &mut Builder, op: scf::For, tail: Block, guard_overflow: bool) -> Values {
    let head = b.block();
    let region = op.region(b);
    let operands = Values::from_slice(b.operands(*op));
    let upper = operands[1];
    let step = operands[2];
    let body = splice(b, region, tail);
    let header = b.block_after(head, &[]);
    let args = Values::from_slice(b.args(body));
    b.set_args(body, &[]);
    b.set_args(header, &args);
    let mut values: Values = operands[..1].iter().chain(&operands[3..]).copied().collect();
    b.br(header, &values);

    b.point = Point::End(header);
    let goes_on =
        b.cmpi(if op.is_unsigned(b) { IntPredicate::Ult } else { IntPredicate::Slt }, args[0], upper);
    b.cond_br(goes_on, (body, &[]), (tail, &[]));

    values = take_terminator(b, body);
    b.point = Point::End(body);
    let mut next = b.addi(args[0], step);
    if guard_overflow && may_wrap(b, upper, step) {
        let left = b.subi(upper, args[0]);
        let is_last = b.cmpi(IntPredicate::Ule, left, step);
        next = b.select(is_last, upper, next);
    }
    values.insert(0, next);
    b.br(header, &values);
    keep_loop_hints(b, *op, body);
    args[1..].into()
}

/// Whether a step from below `upper` may pass the greatest signed value of a narrow type.
fn may_wrap(ir: &Body, upper: Value, step: Value) -> bool {
    let Some(width) = ir.ty(step).int_width().filter(|&width| (2..64).contains(&width)) else { return false };
    match (ir.const_u64(upper), ir.const_u64(step)) {
        (_, Some(1)) => false,
        (Some(upper), Some(step)) => upper + step > 1 << (width - 1),
        _ => true,
    }
}

fn lower_while(b: &mut Builder, op: scf::While, tail: Block) -> Values {
    let inits = Values::from_slice(op.inits(b));
    let before = op.before(b);
    let after = op.after(b);
    let (before, after) = (splice(b, before, tail), splice(b, after, tail));
    b.br(before, &inits);
    let only_forwards =
        b.first_op(after) == b.last_op(after) && b.operands(b.terminator(after)) == b.args(after);
    let tested = take_terminator(b, before);
    let next = take_terminator(b, after);
    b.at(Point::End(before)).cond_br(
        tested[0],
        (if only_forwards { before } else { after }, &tested[1..]),
        (tail, &[]),
    );
    if only_forwards {
        b.erase_block(after);
    } else {
        b.at(Point::End(after)).br(before, &next);
    }
    keep_loop_hints(b, *op, if only_forwards { before } else { after });
    tested[1..].into()
}

/// Replaces `op`, if it is a parallel loop, with a nest of `scf.for`. Returns what stands in its place.
fn as_sequential_loop(ir: &mut Body, op: Op) -> Result<Op> {
    let b = &mut Builder::before(ir, op);
    let parallel = match b.cast(op) {
        Some(forall) => as_parallel(b, forall)?,
        None if let Some(parallel) = b.cast::<scf::Parallel>(op) => parallel,
        None => return Ok(op),
    };
    let op = *parallel;
    b.point = Point::Before(op);
    let mut totals = Values::from_slice(parallel.inits(b));
    let mut coordinates = Values::new();
    let mut nest = Vec::new();
    for at in 0..parallel.steps(b).len() {
        let bounds = [0, 1, 2].map(|group| b.operand_group(op, group)[at]);
        let level = scf::For::with_body(b, bounds, &totals, |_, _, carried| carried.into());
        totals = level.iter_args(b).into();
        coordinates.push(level.induction_var(b));
        b.point = Point::Before(b.terminator(level.body(b)));
        nest.push(level);
    }
    totals = parallel.inline_iteration(b, &coordinates, &totals);
    for level in nest.iter().rev() {
        let end = b.terminator(level.body(b));
        b.set_operand_group(end, 0, &totals);
        totals = level.results(b).to_vec();
    }
    b.replace(op, &totals);
    Ok(*nest[0])
}

/// Replaces `op` with the `scf.parallel` that does the same.
pub(super) fn as_parallel(b: &mut Builder, op: scf::Forall) -> Result<scf::Parallel> {
    if !op.results(b).is_empty() {
        return Err(b.error(op, "has shared outputs, which are tensors: bufferize it first"));
    }
    let [mut lower, mut upper, mut steps] =
        op.bounds(b).map(|list| list.into_iter().map(|bound| bound.build(b)).collect::<Values>());
    let body = b.first_block(op.region(b)).expect("a verified loop");
    if steps.is_empty() {
        // With no dimension it has one iteration.
        [lower, upper, steps] = [0, 1, 1].map(|bound| Values::from_slice(&[b.int(Type::INDEX, bound)]));
        let loc = b.loc;
        b.add_arg(body, Type::INDEX, loc);
    }
    let parallel = scf::Parallel::create(b, &lower, &upper, &steps, &[], &[]);
    let region = parallel.region(b);
    b.insert_block(body, region, None);
    take_terminator(b, body);
    scf::Reduce::build(&mut b.at(Point::End(body)), &[], 0);
    b.erase(op);
    Ok(parallel)
}
