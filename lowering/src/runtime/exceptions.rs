//! Device exceptions without a trap, which SPIR-V lacks and which would ruin a CUDA context.
//!
//! The first work-item to throw records its site and its ids in the state, and returns. The others
//! would wait for it at a barrier, loop on data that it never wrote, or spin on a lock that it holds, so they look at
//! the state after each barrier and each `atomic.pause`, and return too. Every target lets a returned work-item count
//! as arrived.

use indexmap::IndexSet;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::{Build, debug, func};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Edge, Op, Point, Result, Type, Value, Values, pass};
use kopt_passes::analysis::CallGraph;
use rustc_hash::FxHashMap;

use super::sites::{Numbers, Site, Sites};
use super::state::{self, State};

/// Turns `debug.throw` and `debug.assert` into a record in the kernel state and an early return, and
/// lists the sites on the module.
///
/// The path that does not throw pays one branch, and a test after each barrier and each `atomic.pause` of a
/// kernel that can throw. A function that is called and may stop early gets an `i1` result that says so, and a
/// parameter that tells its calls apart in the report. Expects the
/// middle level, with `cf` control flow.
#[pass("lower-exceptions", on = Module)]
pub struct LowerExceptions {}

impl Pass for LowerExceptions {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![debug::Throw::DEF, debug::ThrowFor::DEF, debug::ThrowFormatted::DEF, debug::Assert::DEF]
    }

    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let throwers = state::holders(module, |ir, op| Site::of(ir, op).is_some());
        if throwers.is_empty() {
            return Ok(());
        }
        let graph = CallGraph::of(module);
        let reached = graph.with_callees(graph.with_callers(throwers.clone()));
        let waiters = state::holders(module, waits).into_iter().filter(|function| reached.contains(function));
        let users: IndexSet<Op> = throwers.into_iter().chain(waiters).collect();
        state::provide(module, &graph, &users)?;

        let stopping = graph.with_callers(users);
        let mut sites = Sites::read(module);
        for function in graph.bottom_up().filter(|function| stopping.contains(function)) {
            module.edit_body(function, |ir, module| {
                // A kernel has nobody to tell; its callers, if it has any, ask the state instead.
                let reports = |callee: Op| !gpu::is_kernel(module, callee);
                let callee = |ir: &Body, op| {
                    graph.callee(ir, op).filter(|callee| stopping.contains(callee)).map(reports)
                };
                let numbers = sites.number(ir, function, &graph);
                Function::new(ir, reports(function), numbers).lower(ir, callee)
            })?;
        }
        sites.write(module);
        Ok(())
    }
}

fn waits(ir: &Body, op: Op) -> bool {
    ir.is::<gpu::Barrier>(op) || ir.is::<gpu::AllReduce>(op) || ir.is::<atomic::Pause>(op)
}

struct Function {
    state: State,
    numbers: Numbers,
    /// Takes the number of a site, records it and goes to `leave`.
    raise: Block,
    /// Returns early.
    leave: Block,
    /// Like `raise`, for each number of words that follow the site.
    raise_with: FxHashMap<usize, Block>,
}

impl Function {
    fn new(ir: &mut Body, reports: bool, numbers: Numbers) -> Self {
        let state = State::of(ir);
        let root = ir.root();
        let region = ir.root_region();
        let mut signature = ir.signature(root).clone();
        if reports {
            for exit in ir.find_all::<func::Return>() {
                let stopped = Builder::before(ir, exit).bool(false);
                ir.set_operand_group(*exit, 0, &[exit.values(ir), &[stopped]].concat());
            }
        }
        let raise = ir.append_block(region, &[Type::I32]);
        let leave = ir.append_block(region, &[]);
        let b = &mut Builder::at_end(ir, leave, ir.loc(root));
        let mut results: Values = signature.results.iter().map(|&ty| b.poison(ty)).collect();
        if reports {
            results.push(b.bool(true));
            signature.results.push(Type::I1);
            b.set_signature(root, &signature.inputs, &signature.results);
            b.set_named_attr(root, "res_attrs", None);
        }
        func::Return::build(b, &results);
        b.point = Point::End(raise);
        let this = Self { state, numbers, raise, leave, raise_with: FxHashMap::default() };
        this.record(b, b.args(raise)[0], &[], &[]);
        b.br(leave, &[]);
        this
    }

    /// `callee` says whether an op calls a function that may stop early, and if so whether that one reports it.
    fn lower(mut self, ir: &mut Body, callee: impl Fn(&Body, Op) -> Option<bool>) -> Result<()> {
        let mut work = Vec::new();
        for op in ir.walk() {
            let site = self.numbers.of_op[op];
            let reports = callee(ir, op).or(waits(ir, op).then_some(false));
            if site.is_some() || reports.is_some() {
                if ir.parent_op(op) != Some(ir.root()) {
                    return Err(ir.error(
                        op,
                        "may stop the kernel from inside a structured op; run 'convert-scf-to-cf' first",
                    ));
                }
                work.push((op, site, reports));
            }
        }
        let spins = ir.walk().any(|op| ir.is::<atomic::Pause>(op));
        // From back to front, each split of a block moves only what lies before the last one.
        for (op, site, reports) in work.into_iter().rev() {
            let b = &mut Builder::before(ir, op);
            match site {
                // The throw that follows is recorded early, when the values are not known yet.
                Some(_) if spins && b.is::<debug::ThrowFormatted>(op) => b.erase(op),
                Some(site) if let Some(throw) = b.cast(op) => self.lower_formatted(b, throw, site),
                Some(site) => self.lower_throw(b, op, site),
                None if reports == Some(true) => self.check_call(b, op),
                None => self.check_state(b, op),
            }
        }
        if spins {
            self.record_early(ir);
        }
        super::guards::release_on_leaving(ir, self.leave)?;
        ir.erase_unreachable_blocks();
        Ok(())
    }

    /// Records each exception as soon as it is certain, on a path that seems to rejoin the one that does not throw.
    ///
    /// A subgroup that runs one side of a branch at a time may leave the side that returns for last. Its other lanes
    /// would spin before the exception is recorded, and for ever.
    fn record_early(&self, ir: &mut Body) {
        for throw in ir.incoming(self.raise).collect::<Vec<_>>() {
            let site = ir.const_i64(ir.edge_args(throw)[0]).expect("the number of a site");
            let loc = ir.loc(ir.edge_op(throw));
            for edge in deciding_edges(ir, throw) {
                let branch = ir.edge_op(edge);
                let Some(other) = ir.edges(branch).iter().find(|&other| other != edge) else { continue };
                let [(doomed, doomed_args), (rest, rest_args)] =
                    [edge, other].map(|edge| (ir.edge_target(edge), Values::from_slice(ir.edge_args(edge))));
                let early = ir.block_after(ir.edge_source(edge), &[]);
                ir.set_edge_args(edge, &[]);
                ir.set_edge_target(edge, early);
                let b = &mut Builder::at_end(ir, early, loc);
                let site = b.int(Type::I32, site);
                self.record(b, site, &[], &[]);
                let has_thrown = self.has_thrown(b);
                b.cond_br(has_thrown, (doomed, &doomed_args), (rest, &rest_args));
            }
        }
    }

    fn record(&self, b: &mut Builder, site: Value, ids: &[Value], words: &[Value]) {
        let site = self.numbers.before.map_or(site, |before| b.addi(before, site));
        claim_state(b, self.state, site, ids, words);
    }

    fn lower_formatted(&mut self, b: &mut Builder, throw: debug::ThrowFormatted, site: i64) {
        let mut args = Values::from_slice(throw.words(b));
        args.insert(0, b.int(Type::I32, site));
        let raise = self.raise_with.get(&args.len()).copied().unwrap_or_else(|| {
            let types = b.types(&args);
            let block = b.block_after(self.raise, &types);
            let received = b.args(block).to_vec();
            let loc = b.loc(b.root());
            let b = &mut Builder::at_end(b, block, loc);
            self.record(b, received[0], &[], &received[1..]);
            b.br(self.leave, &[]);
            block
        });
        self.raise_with.insert(args.len(), raise);
        split_after(b, *throw);
        b.br(raise, &args);
        b.erase(throw);
    }

    fn lower_throw(&self, b: &mut Builder, op: Op, site: i64) {
        let site = b.int(Type::I32, site);
        match b.cast::<debug::Assert>(op) {
            Some(assert) => {
                let rest = split_after(b, op);
                b.cond_br(assert.condition(b), (rest, &[]), (self.raise, &[site]));
            }
            None if b.is::<debug::ThrowFor>(op) => {
                let ids = Values::from_slice(b.operands(op));
                self.record(b, site, &ids, &[]);
                b.br(self.leave, &[]);
            }
            None => b.br(self.raise, &[site]),
        }
        b.erase(op);
    }

    fn check_call(&self, b: &mut Builder, op: Op) {
        let call = b.cast::<func::Call>(op).expect("a direct call");
        let mut types = b.result_types(op);
        types.push(Type::I1);
        let new = b.rebuild(op, &[&Values::from_slice(call.args(b))], &types);
        b.set_named_attr(new, "res_attrs", None);
        let results = b.results(new).to_vec();
        let (&stopped, results) = results.split_last().expect("the added result");
        b.replace(op, results);
        let rest = split_after(b, new);
        b.cond_br(stopped, (self.leave, &[]), (rest, &[]));
    }

    fn check_state(&self, b: &mut Builder, op: Op) {
        let rest = split_after(b, op);
        let has_thrown = self.has_thrown(b);
        b.cond_br(has_thrown, (self.leave, &[]), (rest, &[]));
    }

    fn has_thrown(&self, b: &mut Builder) -> Value {
        let field = self.state.field(b, kopt_abi::state::SITE);
        let site = atomic::Load::build(b, field, Type::I32, Ordering::Relaxed, Scope::Device);
        b.cmpi(IntPredicate::Ne, site, 0)
    }
}

/// The edges of branches with a choice from which there is no way but `last`.
fn deciding_edges(ir: &Body, last: Edge) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut pending = vec![last];
    while let Some(edge) = pending.pop() {
        let block = ir.edge_source(edge);
        match ir.successors(block) {
            [_] => pending.extend(ir.incoming(block)),
            _ => edges.push(edge),
        }
    }
    edges
}

/// Moves what follows `op` to a new block, and leaves the builder after `op`.
fn split_after(b: &mut Builder, op: Op) -> Block {
    let block = b.block_of(op);
    let point = b.after(op);
    b.point = Point::End(block);
    b.split_block(point)
}

/// Claims the state for the exception at `site`, unless another was first. Without `ids`, it names the running work-item.
fn claim_state(b: &mut Builder, state: State, site: Value, ids: &[Value], words: &[Value]) {
    let mut ids = ids.iter().copied();
    let field = state.field(b, kopt_abi::state::SITE);
    let none = b.int(Type::I32, 0);
    let [_, is_first] = atomic::Cas::build(b, field, none, site, Ordering::Relaxed, Scope::Device);
    b.if_then(is_first, |b| {
        if !words.is_empty() {
            let count = b.int(Type::I32, words.len() as i64);
            let field = state.field(b, kopt_abi::state::WORD_COUNT);
            b.store(count, field, 4);
        }
        for (offset, &word) in (kopt_abi::state::WORDS..).step_by(8).zip(words) {
            let field = state.field(b, offset);
            b.store(word, field, 8);
        }
        for (id, start) in [
            (GridId::BlockId, kopt_abi::state::WORKGROUP_ID),
            (GridId::ThreadId, kopt_abi::state::WORK_ITEM_ID),
        ] {
            for &dim in Dim::ALL {
                let position = ids.next().unwrap_or_else(|| id.build(b, dim));
                let position = b.zext(position, Type::I32);
                let field = state.field(b, start + 4 * dim as u64);
                b.store(position, field, 4);
            }
        }
    });
}
