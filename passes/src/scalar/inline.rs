//! Replaces calls by the bodies of their callees.
//!
//! Functions are finished bottom-up, so a callee is simplified once and then copied. That would copy
//! a chain of n functions n²/2 times, so a private callee with one use is instead left as it is and
//! opened top-down, from the function that ends up holding it.

use kopt_dialects::interfaces::{Inlinable, Slot};
use kopt_dialects::{affine, cf, mem};
use kopt_ir::pass::{Pass, PassContext, Pipeline};
use kopt_ir::rewrite::Constants;
use kopt_ir::{
    Block, Body, Builder, Code, Context, Diagnostic, Id, IdMap, Loc, Mapping, Op, Point, Result, Traits,
    Values, pass,
};

use super::canonicalize;
use crate::analysis::CallGraph;

/// Inlines direct calls, simplifies each function, and erases the private functions left unused.
///
/// Recursive functions and declarations are never inlined. Locations become inlined-at chains, and
/// stack slots of a fixed size move to the entry block, unless a loop of the callee may make them anew.
/// A callee of several blocks is not inlined into a region that may have only one, such as that of an
/// `scf.for`. One whose `affine` ops take symbols from it is inlined only at the top of a function. An
/// `llvm.func` is inlined unless it is variadic, or has a `byval` parameter or an alias scope.
#[pass("inline", on = Module, title = "Inliner")]
pub struct Inline {
    /// The passes that simplify each function.
    #[option(default = "canonicalize")]
    pub default_pipeline: String,
    /// Pipelines such as `func.func(cse),gpu.func(sccp)` that take the place of the default for one kind of function.
    pub op_pipelines: Option<String>,
    /// How often to look again for calls that simplifying has made direct.
    #[option(default = 4)]
    pub max_iterations: u32,
    /// The largest callee to inline, in percent of its caller's ops.
    #[option(default = u32::MAX)]
    pub inlining_threshold: u32,
    /// Take `no_inline` as a mere hint, and inline everything but recursion.
    pub everything: bool,
    /// The most ops that the module may come to have, beyond 32 for each that it has.
    #[option(default = 4_000_000)]
    pub max_growth: u64,
}

const GROWTH_PER_OP: u64 = 32;
/// The property of a function or a call that asks not to be inlined.
pub(super) const NO_INLINE: &str = "no_inline";

impl Pass for Inline {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let tables: Vec<Op> = module.top_level().filter(|&op| module.has(op, Traits::SYMBOL_TABLE)).collect();
        cx.for_each_body(module, &tables, |inner, cx| self.run(inner, cx))?;
        let pipelines = self.pipelines(cx)?;
        let mut is_simplified = IdMap::default();
        let mut graph = live_call_graph(module);
        for _ in 0..self.max_iterations.max(1) {
            let plan = Plan::new(self, module, &graph, &is_simplified)?;
            for level in &plan.levels {
                cx.count("num-inlined", plan.inline_into(module, level, pipelines.is_none()));
                if let Some((default, special)) = &pipelines {
                    cx.for_each_body(module, level, |ir, cx| {
                        let own = special.iter().find(|(anchor, _)| *anchor == ir.name(ir.root()));
                        cx.run_pipeline(own.map_or(default, |(_, pipeline)| pipeline), ir)
                    })?;
                }
                level.iter().for_each(|&function| is_simplified[function] = true);
            }
            if plan.levels.is_empty() {
                break;
            }
            graph = live_call_graph(module);
        }
        Ok(())
    }

    fn check_options(&self, cx: &Context) -> Result<()> {
        self.pipelines(cx).map(drop)
    }
}

/// The default pipeline, and each of the others with its anchor.
type Pipelines<'a> = (Pipeline, Vec<(&'a str, Pipeline)>);

impl Inline {
    /// `None` stands for `canonicalize` alone, which is run while each function is still in the cache.
    fn pipelines(&self, cx: &Context) -> Result<Option<Pipelines<'_>>> {
        if self.default_pipeline == "canonicalize" && self.op_pipelines.is_none() {
            return Ok(None);
        }
        let mut special = Vec::new();
        let mut depth = 0;
        let is_outer_comma = |c| {
            depth += i64::from(c == '(') - i64::from(c == ')');
            c == ',' && depth == 0
        };
        for text in self
            .op_pipelines
            .as_deref()
            .unwrap_or_default()
            .split(is_outer_comma)
            .filter(|text| !text.is_empty())
        {
            special.push((text.split('(').next().unwrap_or_default().trim(), Pipeline::parse(cx, text)?));
        }
        Ok(Some((Pipeline::parse_steps(cx, "any", &self.default_pipeline)?, special)))
    }
}

/// Erases the private functions that nothing reaches, and returns the graph of the others.
pub(super) fn live_call_graph(module: &mut Body) -> CallGraph {
    let mut graph = CallGraph::for_inlining(module);
    let mut pending: Vec<Op> =
        graph.bottom_up().filter(|&function| !graph.has_all_calls_of(module, function)).collect();
    let mut is_live = IdMap::<Op, bool>::default();
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut is_live[function], true) {
            pending.extend(graph.callees(function));
        }
    }
    let dead: Vec<Op> = graph.bottom_up().filter(|&function| !is_live[function]).collect();
    module.erase_all(&dead);
    graph.retain(|function| is_live[function]);
    graph
}

/// What one iteration does.
struct Plan<'a> {
    options: &'a Inline,
    graph: &'a CallGraph,
    is_inlinable: IdMap<Op, bool>,
    /// The functions that are copied as they are, so that their calls are inlined in the copy.
    is_deferred: IdMap<Op, bool>,
    /// The functions to work on. Each copies only from earlier levels and from functions in none.
    levels: Vec<Vec<Op>>,
}

impl<'a> Plan<'a> {
    fn new(
        options: &'a Inline,
        module: &Body,
        graph: &'a CallGraph,
        is_simplified: &IdMap<Op, bool>,
    ) -> Result<Self> {
        let (is_inlinable, is_deferred, levels) = Default::default();
        let mut plan = Self { options, graph, is_inlinable, is_deferred, levels };
        let mut first_free_level = IdMap::<Op, usize>::default();
        let mut sizes = IdMap::<Op, u64>::default();
        let own_size = |function| module.body(function).map_or(0, |body| body.op_bound() as u64);
        let mut room = graph
            .bottom_up()
            .fold(options.max_growth, |room, op| room.saturating_add(GROWTH_PER_OP * own_size(op)));
        let is_first_iteration = !graph.bottom_up().any(|function| is_simplified[function]);
        for function in graph.bottom_up().filter(|&function| !module.is_declaration(function)) {
            plan.is_inlinable[function] =
                !graph.is_recursive(function) && !plan.is_declined(module, function);
            let inlined =
                || graph.callees(function).iter().copied().filter(|&callee| plan.is_inlinable[callee]);
            sizes[function] =
                inlined().fold(own_size(function), |size, callee| size.saturating_add(sizes[callee]));
            let level = inlined().map(|callee| first_free_level[callee]).max().unwrap_or(0);
            first_free_level[function] = level;
            let has_one_use = graph.callers(function).len() == 1 && graph.has_all_calls_of(module, function);
            plan.is_deferred[function] = has_one_use && plan.is_inlinable[function] && is_first_iteration;
            if plan.is_deferred[function] || (is_simplified[function] && inlined().next().is_none()) {
                continue;
            }
            room = room.checked_sub(sizes[function]).ok_or_else(|| too_large(module, function, options))?;
            first_free_level[function] = level + 1;
            plan.levels.resize_with(plan.levels.len().max(level + 1), Vec::new);
            plan.levels[level].push(function);
        }
        Ok(plan)
    }

    fn is_declined(&self, ir: &Body, op: Op) -> bool {
        !self.options.everything && ir.named_attr(op, NO_INLINE).is_some()
    }

    /// Inlines into `functions` in parallel, and returns the number of calls that went.
    fn inline_into(&self, module: &mut Body, functions: &[Op], and_canonicalize: bool) -> usize {
        let bodies: Vec<_> = functions.iter().filter_map(|&op| Some((op, module.take_body(op)?))).collect();
        let size = bodies.iter().map(|(_, body)| body.op_bound()).sum();
        let done = module.map_parallel(bodies, size, |(op, mut body)| {
            if and_canonicalize && !self.options.everything {
                gather_constants(&mut body);
            }
            let count = self.inline_calls(&mut body, module);
            if and_canonicalize {
                canonicalize(&mut body);
            }
            (op, body, count)
        });
        let put_back = |(op, body, count)| {
            module.put_body(op, body);
            count
        };
        done.into_iter().map(put_back).sum()
    }

    fn inline_calls(&self, ir: &mut Body, module: &Body) -> usize {
        // Last call first: splitting a block costs the ops behind the split.
        let mut calls: Vec<Op> = ir.walk().filter(|&op| ir.has(op, Traits::CALL)).collect();
        let mut map = Mapping::default();
        let mut count = 0;
        while let Some(call) = calls.pop() {
            let function = self.graph.callee(ir, call).filter(|&callee| self.is_inlinable[callee]);
            let Some((function, callee)) = function.and_then(|op| Some((op, module.body(op)?))) else {
                continue;
            };
            if !self.is_declined(ir, call) && self.is_small_enough(ir, callee) && fits(ir, call, callee) {
                let first_new = ir.op_bound();
                let adapted = as_inlinable(callee).and_then(|it| it.adapt(callee, ir, call));
                inline_call(ir, call, adapted.as_ref().unwrap_or(callee), &mut map);
                // Simplifying may have given any other callee calls that the graph lacks, even of itself.
                // Those wait for the next iteration, which knows their cycles and their sizes.
                if self.is_deferred[function] {
                    let new = (first_new..ir.op_bound()).map(Op::from_index);
                    calls.extend(new.filter(|&op| ir.has(op, Traits::CALL)));
                }
                count += 1;
            }
        }
        count
    }

    fn is_small_enough(&self, caller: &Body, callee: &Body) -> bool {
        let percent = self.options.inlining_threshold;
        percent == u32::MAX
            || callee.walk().count() as u64 * 100 <= caller.walk().count() as u64 * u64::from(percent)
    }
}

/// Upstream simplifies a function before it inlines into it, which decides the order of the constants.
/// This is the part of that which shows.
fn gather_constants(ir: &mut Body) {
    let constants = ir.walk().filter(|&op| ir.has(op, Traits::CONSTANT)).collect::<Vec<_>>();
    let mut pool = Constants::default();
    constants.into_iter().for_each(|op| pool.share(ir, op));
}

fn too_large(module: &Body, function: Op, options: &Inline) -> Diagnostic {
    let name = module.symbol_name(function).map_or("", |name| name.as_str(module));
    let message =
        format!("inlining into '{name}' would grow the module by more than {} ops", options.max_growth);
    Diagnostic::error(module.loc(function), message)
        .with_code(Code::Limit)
        .with_help("replace repeated calls by a loop, or raise the option 'max-growth' of the pass 'inline'")
}

/// The block of `callee`, if it has just one and that returns.
fn straight_block(callee: &Body) -> Option<Block> {
    callee
        .single_block(callee.root_region())
        .filter(|&block| callee.has(callee.terminator(block), Traits::RETURN))
}

fn as_inlinable(callee: &Body) -> Option<Box<dyn Inlinable>> {
    callee.interface::<dyn Inlinable>(callee.root())
}

fn fits(ir: &Body, call: Op, callee: &Body) -> bool {
    let limits = Traits::SINGLE_BLOCK | Traits::UNREGISTERED | Traits::NO_TERMINATOR;
    let takes_blocks = ir.parent_op(call).is_some_and(|parent| !ir.op_def(parent).traits.intersects(limits));
    let ends_are_known = || {
        callee
            .blocks(callee.root_region())
            .all(|block| !callee.has(callee.terminator(block), Traits::UNREGISTERED))
    };
    (straight_block(callee).is_some() || takes_blocks && ends_are_known())
        && as_inlinable(callee).is_none_or(|it| it.can_be_inlined(callee, ir, call))
        && affine::can_be_inlined_at(ir, call, callee)
}

/// Replaces `call` by a copy of `callee`.
fn inline_call(ir: &mut Body, call: Op, callee: &Body, map: &mut Mapping) {
    let first_op = ir.op_bound();
    let first_block = ir.block_bound();
    let site = ir.loc(call);
    let region = ir.parent_region(ir.block_of(call)).expect("a call in a region");
    // Clearing costs the capacity, which one large callee must not charge to many small ones.
    if map.values.capacity() > 4 * callee.value_bound() + 64 {
        *map = Mapping::default();
    }
    map.values.clear();
    map.blocks.clear();
    let mut start = ir.block_of(call);
    if let Some(block) = straight_block(callee) {
        map.values.extend(callee.args(block).iter().copied().zip(ir.operands(call).iter().copied()));
        let end = callee.terminator(block);
        for op in callee.ops(block).take_while(|&op| op != end) {
            ir.clone_op(Some(callee), op, Point::Before(call), map);
        }
        let results: Values = callee.operands(end).iter().map(|&value| map.value(value)).collect();
        ir.replace_op(call, &results);
    } else {
        start = inline_blocks(ir, call, callee, map);
    }

    let mut last = (Loc::UNKNOWN, site);
    let mut inlined = |ir: &Body, loc: Loc| {
        if loc != last.0 {
            last = (loc, loc.inlined_at(ir, site));
        }
        last.1
    };
    let entry = ir.first_block(region).expect("a region with a call");
    for op in (first_op..ir.op_bound()).map(Op::from_index) {
        if ir.is_erased(op) {
            continue;
        }
        if ir.loc(op) != site {
            ir.set_loc(op, inlined(ir, ir.loc(op)));
        }
        let block = ir.block_of(op);
        if is_fixed_slot(ir, op, start) && block != entry && ir.parent_region(block) == Some(region) {
            ir.insert(op, ir.start_of(entry));
        }
    }
    for block in (first_block..ir.block_bound()).map(Block::from_index) {
        for arg in Values::from_slice(ir.args(block))
            .into_iter()
            .filter(|&arg| ir.value_loc(arg) != site)
            .collect::<Values>()
        {
            ir.set_arg_loc(arg, inlined(ir, ir.value_loc(arg)));
        }
    }
}

/// Whether `op` makes one slot for each call of the function whose entry block became `start`. A `mem.alloca`
/// does so anywhere, but a `memref.alloca` in a loop makes a new one while the last iteration's may be in use.
fn is_fixed_slot(ir: &Body, op: Op, start: Block) -> bool {
    let runs_once = || ir.block_of(op) == start && ir.interface::<dyn Slot>(op).is_some();
    ir.operands(op).is_empty() && (ir.is::<mem::Alloca>(op) || runs_once())
}

/// Returns the block that holds the ops of the entry block of `callee`.
fn inline_blocks(ir: &mut Body, call: Op, callee: &Body, map: &mut Mapping) -> Block {
    let head = ir.block_of(call);
    let site = ir.loc(call);
    let region = ir.parent_region(head).expect("a call in a region");
    let rest = ir.split_block(ir.after(call));
    let results: Values =
        ir.results(call).iter().map(|result| ir.add_arg(rest, ir.ty(result), site)).collect();
    let blocks: Vec<Block> = callee.blocks(callee.root_region()).collect();
    let copies = ir.clone_blocks(Some(callee), &blocks, region, Some(rest), map);
    let inlinable = as_inlinable(callee);
    for &block in &copies {
        let end = ir.terminator(block);
        if ir.has(end, Traits::RETURN) {
            let returned = Values::from_slice(ir.operands(end));
            let b = &mut Builder::before(ir, end);
            match &inlinable {
                Some(function) => function.build_branch(b, rest, &returned),
                None => _ = cf::Br::create(b, (rest, &returned)),
            }
            ir.erase(end);
        }
    }
    let args = Values::from_slice(ir.operands(call));
    ir.replace_op(call, &results);
    // `canonicalize` joins only the blocks that a `cf.br` leads to.
    if inlinable.is_some() {
        ir.inline_block(copies[0], Point::End(head), &args);
        return head;
    }
    cf::Br::create(&mut Builder::at_end(ir, head, site), (copies[0], &args));
    copies[0]
}
