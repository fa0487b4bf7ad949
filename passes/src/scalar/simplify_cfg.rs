//! Removes the branches whose outcome is known on the way to them, and those that selects can replace.

use kopt_dialects::arith::{Cast, CmpF, CmpI, FloatBinary, IntBinary, NegF, Select};
use kopt_dialects::{Build, cf, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Block, Body, Builder, Dominance, Edge, IdMap, Op, Point, Result, Rewrite, Value, Values, pass,
};

use super::combine::is_settled;
use super::thread_jumps::thread_jumps;
use super::{canonicalize, canonicalize_with};

/// Simplifies the graph of blocks, beyond what `canonicalize` does.
///
/// Behind a branch, its condition is a constant. An edge whose arguments decide the branch of a small
/// block goes straight to the outcome. A branch around a few cheap ops becomes selects.
/// No convergent op is copied, moved, or left to be reached by other work-items together.
#[pass("simplify-cfg", on = Functions)]
pub struct SimplifyCfg {
    /// Whether to replace short branches by selects.
    #[option(default = true)]
    pub selects: bool,
}

impl Pass for SimplifyCfg {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !is_settled(ir, cx) {
            canonicalize(ir);
        }
        self.simplify(ir, cx);
        Ok(())
    }
}

/// Threading one block can open the next, but on a cycle with several entries it might never end.
const MAX_ITERATIONS: usize = 8;

impl SimplifyCfg {
    /// Does the work on code that is canonical.
    fn simplify(&self, ir: &mut Body, cx: &PassContext) {
        for _ in 0..MAX_ITERATIONS {
            if !(propagate_conditions(ir, &cx.analysis(ir)) | thread_jumps(ir, cx)) {
                break;
            }
            canonicalize(ir);
        }
        if self.selects && ir.find_all::<cf::CondBr>().into_iter().any(|branch| flatten(branch, ir).is_some())
        {
            canonicalize_with(ir, |op, b| {
                b.cast::<cf::CondBr>(op).is_some_and(|branch| b.apply(branch, flatten))
            });
        }
    }
}

/// Replaces the condition of a branch by a constant in the blocks that only one of its edges leads to.
fn propagate_conditions(ir: &mut Body, dominance: &Dominance) -> bool {
    let Some(entry) = ir.entry() else { return false };
    let before = ir.version();
    // For each condition: its truth, and the block from which on down the tree that holds.
    let mut known = IdMap::<Value, Option<(Block, bool)>>::default();
    for block in dominance.pre_order(entry) {
        if let Some(edge) = ir.single_incoming(block)
            && let Some(branch) = ir.cast::<cf::CondBr>(ir.edge_op(edge))
            && ir.constant(branch.condition(ir)).is_none()
        {
            known[branch.condition(ir)] = Some((block, edge == branch.on_true(ir)));
        }
        let holds = |value| {
            known[value].filter(|&(from, _)| dominance.dominates(from, block)).map(|(_, truth)| truth)
        };
        let operands = ir.ops(block).flat_map(|op| ir.operand_uses(op));
        for (operand, truth) in
            operands.filter_map(|it| Some((it, holds(ir.used_value(it))?))).collect::<Vec<_>>()
        {
            let constant = Attr::bool(ir, truth);
            let constant =
                kopt_dialects::arith::Constant::build(&mut Builder::before(ir, ir.user(operand)), constant);
            ir.set_use(operand, constant);
        }
    }
    ir.version() != before
}

/// The most ops of one side of a branch that may come to run always.
const MAX_SPECULATED: usize = 3;
const MAX_SELECTS: usize = 4;

fn is_cheap(ir: &Body, op: Op) -> bool {
    let is_slow = matches!(ir.family(op), Some(FloatBinary::DivF | FloatBinary::RemF));
    let is_simple = ir.family::<IntBinary>(op).is_some()
        || ir.family::<FloatBinary>(op).is_some()
        || ir.family::<Cast>(op).is_some()
        || [CmpI::DEF, CmpF::DEF, Select::DEF, NegF::DEF, mem::Offset::DEF]
            .iter()
            .any(|&def| std::ptr::eq(def, ir.op_def(op)));
    is_simple && !is_slow && ir.has(op, kopt_ir::Traits::PURE)
}

/// The edge by which `edge` goes on to a join, and the block on the way if there is one.
fn side(ir: &Body, edge: Edge) -> (Edge, Option<Block>) {
    let block = ir.edge_target(edge);
    let exit = ir.cast::<cf::Br>(ir.terminator(block)).filter(|&exit| ir.attrs(*exit).is_none());
    let is_short = |exit: &cf::Br| {
        ir.ops(block).enumerate().all(|(at, op)| op == **exit || at < MAX_SPECULATED && is_cheap(ir, op))
    };
    let exit =
        exit.filter(|_| ir.single_incoming(block).is_some() && ir.args(block).is_empty()).filter(is_short);
    exit.map_or((edge, None), |exit| (exit.dest(ir), Some(block)))
}

/// A branch whose two sides are short and meet again becomes selects.
fn flatten(branch: cf::CondBr, ir: &Body) -> Option<impl Rewrite + use<>> {
    let [(on_true, first), (on_false, second)] =
        [branch.on_true(ir), branch.on_false(ir)].map(|edge| side(ir, edge));
    let join = Some(ir.edge_target(on_true)).filter(|&join| join == ir.edge_target(on_false))?;
    let pairs: Vec<_> =
        ir.edge_args(on_true).iter().copied().zip(ir.edge_args(on_false).iter().copied()).collect();
    (pairs.iter().filter(|(yes, no)| yes != no).count() <= MAX_SELECTS).then_some(move |b: &mut Builder| {
        for block in first.into_iter().chain(second) {
            while let Some(op) = b.first_op(block).filter(|&op| op != b.terminator(block)) {
                b.insert(op, Point::Before(*branch));
            }
        }
        let condition = branch.condition(b);
        let attrs = b.attrs(*branch);
        let args: Values = pairs
            .into_iter()
            .map(|(yes, no)| if yes == no { yes } else { b.select(condition, yes, no) })
            .collect();
        let jump = cf::Br::create(b, (join, &args));
        b.set_attrs(*jump, attrs);
        b.erase(branch);
        first.into_iter().chain(second).for_each(|block| b.erase_block(block));
    })
}
