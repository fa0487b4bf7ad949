//! Builds the loop that runs the functions of one cycle.

use indexmap::IndexMap;
use kopt_dialects::{Build, cf, debug, func, mem, ub};
use kopt_ir::{Block, Body, Builder, IdMap, Mapping, Op, Point, Result, Types, Use, Value, Values};
use kopt_passes::analysis::CallGraph;

use super::stack::{Layout, Stack};
use crate::idioms::switch;
use crate::slots::{Slot, hoist_constants};

/// How many empty blocks may lie between a tail call and its return.
const MAX_HOPS: usize = 8;

/// Functions that call each other, as they were before any of them became a loop.
pub(super) struct Cycle<'a> {
    pub graph: &'a CallGraph,
    pub sources: IndexMap<Op, Body>,
}

/// A function of the cycle, as blocks of the loop.
struct Member {
    enter: Block,
    results: Types,
    /// Its stack slots, and where they lie in its frame.
    locals: Vec<mem::Alloca>,
    frame: Layout,
    /// Its calls within the cycle.
    calls: Vec<func::Call>,
    returns: Vec<func::Return>,
}

/// A call that has to come back.
struct Continuation<'a> {
    call: func::Call,
    callee: &'a Member,
    /// The code after it, which takes its results.
    rest: Block,
    live: Vec<Value>,
}

/// The block that all functions with the same results return through, since a tail call leaves no trace.
struct Leave {
    block: Block,
    /// Where it may go on, by the numbers of the continuations.
    resumes: Vec<Block>,
}

/// Replaces `ir`, the body of a `function` of `cycle`, by a loop that runs all of them.
pub(super) fn build(ir: &mut Body, function: Op, cycle: &Cycle<'_>, stack_size: u32) -> Result<()> {
    let entry = clear_body(ir);
    let members: IndexMap<Op, Member> =
        cycle.sources.iter().map(|(&member, source)| (member, Member::copy(ir, source, cycle))).collect();
    let own = &members[&function];
    let args = Values::from_slice(ir.args(entry));
    let loc = ir.loc(ir.root());
    Builder::at_end(ir, entry, loc).br(own.enter, &args);

    let mut continuations = Vec::new();
    for member in members.values() {
        // Last first, since splitting a block costs the ops behind the split.
        for &call in member.calls.iter().rev() {
            let callee = &members[&cycle.graph.callee(ir, *call).expect("a direct call")];
            // The callee may be given pointers into the caller's frame.
            if member.locals.is_empty() && is_tail_call(ir, call) {
                jump(ir, call, callee.enter);
            } else {
                continuations.push(Continuation {
                    call,
                    callee,
                    rest: split_after(ir, call),
                    live: Vec::new(),
                });
            }
        }
    }
    let frame_align = members.values().map(|member| member.frame.align).max().unwrap_or(0);
    let needs_stack = !continuations.is_empty() || members.values().any(|member| !member.locals.is_empty());
    let stack = needs_stack.then(|| Stack::new(ir, stack_size, frame_align)).transpose()?;

    let mut leaves = IndexMap::<&Types, Leave>::new();
    for member in members.values() {
        let new_leave =
            || Leave { block: ir.append_block(ir.root_region(), &member.results), resumes: Vec::new() };
        let leave = leaves.entry(&member.results).or_insert_with(new_leave).block;
        member.enter_and_leave(ir, stack, leave);
    }
    if let Some(stack) = stack {
        hoist_constants(ir);
        find_live_values(ir, &mut continuations);
        suspend_calls(ir, stack, continuations, &mut leaves)?;
    }
    for (results, leave) in leaves {
        dispatch(&mut Builder::at_end(ir, leave.block, loc), stack, &leave.resumes, *results == own.results);
    }
    ir.erase_unreachable_blocks();
    Ok(())
}

/// Leaves `ir` only its entry block, empty.
fn clear_body(ir: &mut Body) -> Block {
    let entry = ir.entry().expect("a function with a body");
    let loc = ir.loc(ir.root());
    ir.split_block(ir.start_of(entry));
    let end = ub::Unreachable::create(&mut Builder::at_end(ir, entry, loc));
    ir.erase_unreachable_blocks();
    ir.erase(*end);
    entry
}

impl Member {
    fn copy(ir: &mut Body, source: &Body, cycle: &Cycle<'_>) -> Self {
        let originals: Vec<Block> = source.blocks(source.root_region()).collect();
        let region = ir.root_region();
        let blocks = ir.clone_blocks(Some(source), &originals, region, None, &mut Mapping::default());
        let ops: Vec<Op> = blocks.iter().flat_map(|&block| ir.ops(block)).collect();
        let locals: Vec<mem::Alloca> = ops.iter().filter_map(|&op| ir.cast(op)).collect();
        let mut frame = Layout::default();
        locals.iter().for_each(|local| frame.add(local.size(ir), local.align(ir)));
        let is_inner = |call: &func::Call| {
            cycle.graph.callee(ir, **call).is_some_and(|callee| cycle.sources.contains_key(&callee))
        };
        let calls = ops.iter().filter_map(|&op| ir.cast(op)).filter(is_inner).collect();
        let returns = ops.iter().filter_map(|&op| ir.cast(op)).collect();
        // The description of a source variable would keep its value live across calls.
        for op in ops {
            if ir.is::<debug::Value>(op) {
                ir.erase(op);
            }
        }
        let results = source.signature(source.root()).results.iter().copied().collect();
        Self { enter: blocks[0], results, locals, frame, calls, returns }
    }

    /// Puts the function's stack slots in a frame, and makes its returns go to `leave`.
    fn enter_and_leave(&self, ir: &mut Body, stack: Option<Stack>, leave: Block) {
        let stack = if self.locals.is_empty() { None } else { stack };
        if let Some(stack) = stack {
            let start = ir.start_of(self.enter);
            let loc = ir.loc(*self.locals[0]);
            let b = &mut Builder::new(ir, start, loc);
            let frame = stack.allocate(b, &self.frame);
            let pointers: Values =
                self.frame.offsets.iter().map(|&offset| b.offset(frame, offset as i64)).collect();
            self.locals.iter().zip(pointers).for_each(|(&local, pointer)| ir.replace_op(*local, &[pointer]));
        }
        for &exit in &self.returns {
            if ir.is_erased(*exit) {
                continue;
            }
            let values = Values::from_slice(exit.values(ir));
            let b = &mut Builder::before(ir, exit);
            if let Some(stack) = stack {
                stack.release(b, &self.frame);
            }
            b.br(leave, &values);
            b.erase(*exit);
        }
    }
}

/// Whether all that follows `call` is the return of its results.
fn is_tail_call(ir: &Body, call: func::Call) -> bool {
    let mut results = ir.results(*call).to_vec();
    let mut next = ir.next_op(*call);
    for _ in 0..MAX_HOPS {
        let Some(op) = next else { break };
        if !ir.is::<cf::Br>(op) {
            return ir.is::<func::Return>(op) && *ir.operands(op) == results[..];
        }
        let target = ir.targets(op)[0];
        for result in &mut results {
            if let Some(position) = ir.operands(op).iter().position(|passed| passed == result) {
                *result = ir.args(target)[position];
            }
        }
        next = ir.first_op(target);
    }
    false
}

/// Replaces `call` and the terminator after it by a branch to `enter`.
fn jump(ir: &mut Body, call: func::Call, enter: Block) {
    ir.erase(ir.terminator(ir.block_of(*call)));
    let args = Values::from_slice(call.args(ir));
    Builder::before(ir, call).br(enter, &args);
    // Code that only this call led to may still name its results.
    let b = &mut Builder::before(ir, call);
    let entry = b.entry().expect("a function with a body");
    b.point = b.start_of(entry);
    let unused: Values = b.result_types(*call).into_iter().map(|ty| b.poison(ty)).collect();
    b.replace(call, &unused);
}

/// Moves what follows `call` to a new block, whose arguments are its results.
fn split_after(ir: &mut Body, call: func::Call) -> Block {
    let rest = ir.split_block(ir.after(*call));
    let loc = ir.loc(*call);
    let results = ir.results(*call).to_vec();
    for &result in &results {
        let received = ir.add_arg(rest, ir.ty(result), loc);
        ir.replace_uses(result, received);
    }
    Builder::at_end(ir, ir.block_of(*call), loc).br(rest, &results);
    rest
}

/// Liveness by path exploration: from each use back to the definition. What the entry block defines never changes.
fn find_live_values(ir: &Body, continuations: &mut [Continuation<'_>]) {
    let mut numbers = IdMap::<Block, Option<usize>>::default();
    continuations.iter().enumerate().for_each(|(number, it)| numbers[it.rest] = Some(number));
    let mut last_live_in = IdMap::<Block, Option<Value>>::default();
    for home in ir.blocks(ir.root_region()).skip(1) {
        for value in ir.args(home).iter().copied().chain(ir.ops(home).flat_map(|op| ir.results(op))) {
            let mut pending: Vec<Block> = ir.users(value).map(|user| ir.block_of(user)).collect();
            while let Some(block) = pending.pop() {
                if block == home || last_live_in[block].replace(value) == Some(value) {
                    continue;
                }
                if let Some(number) = numbers[block] {
                    continuations[number].live.push(value);
                }
                pending.extend(ir.predecessors(block));
            }
        }
    }
}

/// Makes each call push what is live and jump, and adds the block that pops it again.
fn suspend_calls(
    ir: &mut Body,
    stack: Stack,
    continuations: Vec<Continuation<'_>>,
    leaves: &mut IndexMap<&Types, Leave>,
) -> Result<()> {
    let mut restored = IndexMap::<Value, Vec<Value>>::new();
    for Continuation { call, callee, rest, live } in continuations {
        let leave = &mut leaves[&callee.results];
        let record = stack.push(&mut Builder::before(ir, call), &live, leave.resumes.len())?;
        let resume = ir.block_after(ir.block_of(*call), &[]);
        leave.resumes.push(resume);
        let results = Values::from_slice(ir.args(leave.block));
        let loc = ir.loc(*call);
        let b = &mut Builder::at_end(ir, resume, loc);
        for (value, popped) in live.into_iter().zip(stack.pop(b, &record)) {
            restored.entry(value).or_default().push(popped);
        }
        b.br(rest, &results);
        jump(ir, call, callee.enter);
    }
    // Such a value now has a definition after each call too, so it lives in a slot.
    for (value, popped) in restored {
        let loc = ir.value_loc(value);
        let slot = Slot::new(ir, ir.ty(value), loc)?;
        for place in ir.uses(value).collect::<Vec<Use>>() {
            let user = ir.user(place);
            let loaded = slot.load(&mut Builder::before(ir, user));
            ir.set_use(place, loaded);
        }
        for definition in popped.into_iter().chain([value]) {
            let point = ir.after_value(definition);
            slot.store(&mut Builder::new(ir, point, loc), definition);
        }
    }
    Ok(())
}

/// Fills a block that functions return through. If it `may_be_last`, an empty stack means the end.
fn dispatch(b: &mut Builder, stack: Option<Stack>, resumes: &[Block], may_be_last: bool) {
    let leave = b.block();
    let results = Values::from_slice(b.args(leave));
    let (Some(stack), Some((&last, others))) = (stack, resumes.split_last()) else {
        if may_be_last {
            func::Return::build(b, &results);
        } else {
            ub::Unreachable::create(b);
        }
        return;
    };
    if may_be_last {
        let [exit, back] = [(); 2].map(|()| b.block_after(leave, &[]));
        let is_empty = stack.is_empty(b);
        b.cond_br(is_empty, (exit, &[]), (back, &[]));
        func::Return::build(&mut b.at(Point::End(exit)), &results);
        b.point = Point::End(back);
    }
    let number = stack.continuation(b);
    let cases: Vec<(i64, Block)> = (0..).zip(others.iter().copied()).collect();
    switch(b, number, &cases, (last, &[]));
}
