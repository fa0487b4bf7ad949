//! Brings ops and regions into their simplest form, as upstream MLIR's pass of this name does.

use kopt_dialects::cf;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::Greedy;
use kopt_ir::{
    Block, Body, Builder, Context, Diagnostic, Dominance, Effects, Id, IdMap, Loc, Op, Result, Traits, pass,
};

use super::dead_code::{erase_dead_code, erase_redundant_args};
use super::merge_blocks::merge_identical_blocks;

/// Folds ops, applies the patterns of their dialects, gathers constants in the entry block, and
/// erases dead ops, unreachable blocks and dead block arguments.
///
/// It makes the rewrites that upstream MLIR makes; `combine` has ours.
#[pass("canonicalize", on = Bodies, title = "Canonicalizer")]
pub struct Canonicalize {
    /// The most iterations of patterns and region simplification; -1 for no limit.
    #[option(default = 10)]
    pub max_iterations: i64,
    /// The most rewrites in one iteration; -1 for no limit.
    #[option(default = -1)]
    pub max_num_rewrites: i64,
    /// `disabled`, `normal`, or `aggressive`, which also merges identical blocks, and erases the block
    /// arguments that never vary.
    #[option(default = "normal")]
    pub region_simplify: String,
    /// Fail if the last iteration still changed something.
    pub test_convergence: bool,
    /// Visit ops from the top of the body first, rather than from its end.
    #[option(default = true)]
    pub top_down: bool,
    /// Ops, such as `arith.addi`, whose patterns are not applied.
    pub disable_patterns: Vec<String>,
    /// If given, the only ops whose patterns are applied.
    pub enable_patterns: Vec<String>,
}

/// How many users of a changed op get another look; all of them could cost their square.
const MAX_USERS: usize = 16;

const REGION_LEVELS: [&str; 3] = ["disabled", "normal", "aggressive"];

impl Pass for Canonicalize {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let is_listed = |list: &[String], name: &str| list.iter().any(|listed| listed == name);
        let converged = self.iterate(ir, self.region_simplify == "aggressive", |op, b| {
            let name = b.op_def(op).name;
            !is_listed(&self.disable_patterns, name)
                && (self.enable_patterns.is_empty() || is_listed(&self.enable_patterns, name))
                && apply_patterns(op, b)
        });
        if self.test_convergence && !converged {
            return Err(
                ir.error(ir.root(), format_args!("still changed in iteration {}", self.max_iterations))
            );
        }
        Ok(())
    }

    fn check_options(&self, _: &Context) -> Result<()> {
        if REGION_LEVELS.contains(&&*self.region_simplify) {
            return Ok(());
        }
        let message =
            format!("'region-simplify' is disabled, normal or aggressive, not '{}'", self.region_simplify);
        Err(Diagnostic::error(Loc::UNKNOWN, message).with_nearest(&self.region_simplify, REGION_LEVELS))
    }
}

impl Canonicalize {
    /// Says whether a fixed point was reached. With `steady_args`, block arguments that never vary go.
    fn iterate(
        &self,
        ir: &mut Body,
        steady_args: bool,
        mut patterns: impl FnMut(Op, &mut Builder) -> bool,
    ) -> bool {
        let driver = Greedy { top_down: self.top_down, max_rewrites: self.max_num_rewrites.try_into().ok() };
        (0..u64::try_from(self.max_iterations).unwrap_or(u64::MAX)).any(|_| {
            let mut is_visited = IdMap::<Op, bool>::default();
            let mut unsettled = Vec::new();
            let rewritten = driver.run(ir, |op, b| {
                if std::mem::replace(&mut is_visited[op], true) {
                    unsettled.extend(b.results(op).iter().flat_map(|result| b.users(result).take(MAX_USERS)));
                } else if !b.regions(op).is_empty()
                    || !b.edges(op).is_empty()
                    || b.op_def(op).effects == Effects::ALLOCATE
                {
                    unsettled.push(op);
                }
                patterns(op, b)
            });
            // The driver follows up each change, except for the patterns that look into regions and blocks, at the
            // users of a buffer, or through an op that changed after its users were seen. Only those get another look.
            let was_cut_short = driver.max_rewrites.is_some();
            let finds_more = |op| {
                !ir.is_erased(op) && {
                    let b = &mut Builder::before(ir, op);
                    b.is_dead(op) || b.fold(op).is_some() || patterns(op, b)
                }
            };
            let is_settled = !rewritten || !(was_cut_short || unsettled.into_iter().any(finds_more));
            !self.simplify_regions(ir, steady_args) && is_settled
        })
    }

    fn simplify_regions(&self, ir: &mut Body, steady_args: bool) -> bool {
        // Without branches, the driver has already erased all that is dead.
        let has_branches = || (0..ir.block_bound()).any(|at| ir.next_block(Block::from_index(at)).is_some());
        if self.region_simplify == "disabled" || !has_branches() {
            return false;
        }
        let changed = ir.erase_unreachable_blocks()
            | erase_dead_code(ir)
            | (steady_args && erase_redundant_args(ir))
            | skip_empty_joins(ir);
        changed | (self.region_simplify == "aggressive" && merge_identical_blocks(ir))
    }
}

/// Leads the edges into each block that only passes values on to where that block leads.
///
/// Beside convergent ops, a loop's header stays. In `do { do {} while (a); barrier } while (b)` the two
/// loops would become one, whose work-items reach the barrier in different iterations.
fn skip_empty_joins(ir: &mut Body) -> bool {
    let is_empty = |ir: &Body, block| cf::forwarding_edge(ir, block).filter(|_| !ir.is_entry(block));
    let blocks = ir.all_regions().into_iter().flat_map(|region| ir.reverse_post_order(region));
    let mut empty: Vec<Block> = blocks.filter(|&block| is_empty(ir, block).is_some()).collect();
    if !empty.is_empty() && ir.is_convergent(ir.root()) {
        let dominance = Dominance::new(ir);
        empty.retain(|&block| !ir.predecessors(block).any(|from| dominance.dominates(block, from)));
    }
    let mut changed = false;
    // From the last to the first, so that an edge moves once however long the chain is.
    for block in empty.into_iter().rev() {
        let Some(onward) = is_empty(ir, block) else { continue };
        let known = ir.incoming(block).filter(|&edge| !ir.has(ir.edge_op(edge), Traits::UNREGISTERED));
        for edge in known.collect::<Vec<_>>() {
            cf::bypass(ir, edge, onward);
            changed = true;
        }
        if ir.incoming(block).next().is_none() {
            ir.erase_block(block);
            changed = true;
        }
    }
    changed
}

/// Tries the patterns of `op`'s own dialect.
fn apply_patterns(op: Op, b: &mut Builder) -> bool {
    b.op_def(op).canonicalize.is_some_and(|patterns| patterns(op, b))
}

/// Runs `canonicalize` on `ir` until it is done, and erases the block arguments that never vary.
/// Says whether anything changed.
pub(crate) fn canonicalize(ir: &mut Body) -> bool {
    canonicalize_with(ir, |_, _| false)
}

/// [`canonicalize`], with `more` tried on each op that the patterns of its dialect leave.
pub(super) fn canonicalize_with(ir: &mut Body, mut more: impl FnMut(Op, &mut Builder) -> bool) -> bool {
    let before = ir.version();
    Canonicalize { max_iterations: 100, ..Canonicalize::default() }
        .iterate(ir, true, |op, b| apply_patterns(op, b) || more(op, b));
    ir.version() != before
}
