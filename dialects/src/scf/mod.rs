//! Structured control flow, as in upstream MLIR: loops and branches whose bodies are regions.

mod branch_patterns;
mod branches;
mod enclose;
mod forall;
mod loop_patterns;
mod loops;
mod parallel;
mod syntax;
mod while_patterns;

pub use branches::*;
pub use enclose::enclose_branches;
pub use forall::*;
use kopt_ir::accept::Any;
use kopt_ir::smallvec::SmallVec;
use kopt_ir::{Block, Body, Builder, Dialect, Op, OpKind, Region, Result, Type, Value, Values, op, ops};
pub use loops::*;
pub use parallel::*;
pub(crate) use syntax::{parse_arms, parse_assignments, print_arms, print_arrow_list, print_assignments};

use crate::interfaces::Transfer;

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect::new(
    "scf",
    "Structured control flow: loops and branches whose bodies are regions.",
    &[
        ops![Yield, For, While, Condition, If, IndexSwitch, ExecuteRegion, Parallel, Reduce, ReduceReturn],
        forall::OPS,
    ],
);

/// Ends a region, and hands values to the op around it.
///
/// ```mlir
/// scf.yield %sum : f32
/// ```
#[op("scf.yield")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(PURE, RETURN, FORWARDS)]
#[parent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")]
pub struct Yield {
    values: Operands<Any>,
}

/// The block of a region that the verifier has found to have one.
fn block_of(ir: &Body, region: Region) -> Block {
    ir.first_block(region).expect("a verified region")
}

/// What the terminator of the only block of `region` hands on.
fn yielded(ir: &Body, region: Region) -> &[Value] {
    ir.operands(ir.terminator(block_of(ir, region)))
}

/// Checks that `region` has a block with arguments of the types `args` that ends in a `K`.
pub(crate) fn expect_block<K: OpKind>(ir: &Body, op: Op, region: Region, args: &[Type]) -> Result<K> {
    let block = ir.first_block(region).ok_or_else(|| ir.error(op, "expects a block in its region"))?;
    if *ir.types(ir.args(block)) != *args {
        let message =
            format!("expects its region to have {} argument(s) of the types that it passes in", args.len());
        return Err(ir.error(op, message));
    }
    let end = ir.last_op(block).and_then(|end| ir.cast(end));
    end.ok_or_else(|| ir.error(op, format!("expects its region to end with '{}'", K::def().name)))
}

/// Checks that the terminator `end` hands on `values` of the types `wanted`.
pub(crate) fn expect_yielded(ir: &Body, end: Op, values: &[Value], wanted: &[Type]) -> Result<()> {
    if values.len() != wanted.len() {
        return Err(
            ir.error(end, format!("hands on {} value(s), but {} are expected", values.len(), wanted.len()))
        );
    }
    match values.iter().zip(wanted).position(|(&value, &ty)| ir.ty(value) != ty) {
        Some(position) => {
            Err(ir.error(end, format!("hands on a value #{position} whose type is not the expected one")))
        }
        None => Ok(()),
    }
}

/// The way out of `op`, with `passed` as its results.
fn leave(ir: &Body, op: Op, passed: &[Value]) -> Transfer {
    Transfer { region: None, passed: passed.into(), receivers: ir.results(op).to_vec() }
}

/// The way into `region`, whose last arguments receive `passed`.
fn enter(ir: &Body, region: Region, passed: &[Value]) -> Transfer {
    let args = ir.args(block_of(ir, region));
    Transfer {
        region: Some(region),
        passed: passed.into(),
        receivers: args[args.len() - passed.len()..].into(),
    }
}

/// Puts the ops of the only block of `region` in the place of `op`, whose results become what it yields.
pub(crate) fn replace_with_region(b: &mut Builder, op: Op, region: Region, args: &[Value]) {
    let block = block_of(b, region);
    let point = b.point;
    let end = b.terminator(block);
    b.inline_block(block, point, args);
    let results: Values = b.operands(end).into();
    b.erase(end);
    b.replace(op, &results);
}

/// For each of some values, whether it stays.
type Flags = SmallVec<[bool; 8]>;

/// The `items` whose flag in `keep` is set.
fn kept(items: impl IntoIterator<Item = Value>, keep: &[bool]) -> Values {
    items.into_iter().zip(keep).filter_map(|(item, &keep)| keep.then_some(item)).collect()
}

/// Drops the operands of `op` in the declared `group` whose flag in `keep` is clear.
fn retain_operands(ir: &mut Body, op: Op, group: usize, keep: &[bool]) {
    let values = kept(ir.operand_group(op, group).iter().copied(), keep);
    ir.set_operand_group(op, group, &values);
}

/// Replaces `op` by one like it that lacks the results whose flag in `keep` is clear; those are unused.
fn retain_results(b: &mut Builder, op: Op, keep: &[bool]) {
    let groups: Vec<Values> =
        (0..b.op_def(op).operands.len()).map(|group| b.operand_group(op, group).into()).collect();
    let groups: Vec<&[Value]> = groups.iter().map(|group| &**group).collect();
    let results = kept(b.results(op), keep);
    let types = b.types(&results);
    let new = b.rebuild(op, &groups, &types);
    for (old, new) in results.into_iter().zip(b.results(new)) {
        b.replace_uses(old, new);
    }
    b.erase(op);
}

/// Drops those of the last arguments of `block` whose flag in `keep` is clear.
fn retain_last_args(ir: &mut Body, block: Block, keep: &[bool]) {
    let (first, last) = ir.args(block).split_at(ir.args(block).len() - keep.len());
    let args: Values = first.iter().copied().chain(kept(last.iter().copied(), keep)).collect();
    ir.set_args(block, &args);
}
