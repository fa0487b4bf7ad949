//! `index` has 64 bits on every target, so values only change their type, in place.

use kopt_dialects::arith::{self, Cast};
use kopt_dialects::gpu::{self, GridId, SubgroupId};
use kopt_dialects::{Build, index, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, AttrKind, Body, Builder, Context, Dense, Op, Result, Type, Types, Value, pass};

use super::values::all_args;

/// Makes every `index` an `i64`, and every op of the `index` dialect one of `arith`. The id ops of
/// `gpu` keep their type, and are followed by a cast.
///
/// It expects no op that needs an `index`: `lower-memref`, `convert-scf-to-cf` and `lower-vectors`
/// remove those.
#[pass("lower-index", on = Module)]
pub struct LowerIndex {}

impl Pass for LowerIndex {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use index::*;
        [Binary::DEFS, kopt_ir::ops![Cmp, CastS, CastU, SizeOf, Constant, BoolConstant]].concat()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let functions = module.functions();
        cx.for_each_body(module, &functions, |ir, _| lower_function(ir)).map(drop)
    }
}

fn has_index(cx: &Context, ty: Type) -> bool {
    ty.scalar(cx) == Type::INDEX
}

fn lowered(cx: &Context, ty: Type) -> Type {
    if has_index(cx, ty) { ty.with_scalar(cx, Type::I64) } else { ty }
}

fn is_id(ir: &Body, op: Op) -> bool {
    ir.family::<GridId>(op).is_some() || ir.family::<SubgroupId>(op).is_some()
}

fn lower_function(ir: &mut Body) -> Result<()> {
    let root = ir.root();
    let old = ir.signature(ir.root()).clone();
    let [inputs, results] =
        [&old.inputs, &old.results].map(|types| types.iter().map(|&ty| lowered(ir, ty)).collect::<Types>());
    if inputs != old.inputs || results != old.results {
        if gpu::is_kernel(ir, root) {
            launch::record_params(ir, root);
        }
        ir.set_signature(root, &inputs, &results);
    }
    let involves_index = |&op: &Op| {
        ir.operands(op).iter().copied().chain(ir.results(op)).any(|value| has_index(ir, ir.ty(value)))
    };
    let (ids, ops): (Vec<Op>, Vec<Op>) = ir
        .walk()
        .filter(|op| involves_index(op) || ir.is::<index::BoolConstant>(*op))
        .partition(|&op| is_id(ir, op));
    for value in all_args(ir).chain(ops.iter().flat_map(|&op| ir.results(op))).collect::<Vec<_>>() {
        if has_index(ir, ir.ty(value)) {
            ir.set_type(value, lowered(ir, ir.ty(value)));
        }
    }
    for op in ids {
        let id = ir.result(op);
        if !ir.users(id).all(|user| is_index_cast(ir, user)) {
            let wide = Builder::new(ir, ir.after(op), ir.loc(op)).sext(id, Type::I64);
            ir.replace_uses_if(id, wide, |ir, used| !is_index_cast(ir, ir.user(used)));
        }
    }
    ops.into_iter().try_for_each(|op| lower_op(&mut Builder::before(ir, op), op))
}

fn is_index_cast(ir: &Body, op: Op) -> bool {
    matches!(ir.family(op), Some(Cast::IndexCast | Cast::IndexCastUI))
}

/// Makes `op`, whose operands and results have their new types, valid again.
fn lower_op(b: &mut Builder, op: Op) -> Result<()> {
    let operand = |b: &Builder, at: usize| -> Value { b.operands(op)[at] };
    let value = if is_index_cast(b, op) && b.ty(operand(b, 0)) == Type::INDEX {
        return Ok(());
    } else if b.is::<arith::IndexCast>(op) || b.is::<index::CastS>(op) {
        b.sext(operand(b, 0), b.ty(b.result(op)))
    } else if b.is::<arith::IndexCastUI>(op) || b.is::<index::CastU>(op) {
        b.zext(operand(b, 0), b.ty(b.result(op)))
    } else if let Some(index::Binary(kind)) = b.family(op) {
        kind.build(b, operand(b, 0), operand(b, 1))
    } else if let Some(compare) = b.cast::<index::Cmp>(op) {
        b.cmpi(compare.pred(b).into(), operand(b, 0), operand(b, 1))
    } else if b.is::<index::SizeOf>(op) {
        b.int(Type::I64, 64)
    } else if let Some(constant) = retyped_constant(b, op) {
        arith::Constant::build(b, constant)
    } else {
        return check_accepts(b, op);
    };
    b.replace(op, &[value]);
    Ok(())
}

fn retyped_constant(ir: &Body, op: Op) -> Option<Attr> {
    let result = ir.results(op).iter().next()?;
    let kind = match ir.constant(result)?.kind(ir) {
        AttrKind::Int(_, bits) => AttrKind::Int(ir.ty(result), bits.clone()),
        AttrKind::Dense(dense) => AttrKind::Dense(Dense { ty: ir.ty(result), ..dense.clone() }),
        _ => return None,
    };
    Some(Attr::new(ir, kind))
}

fn check_accepts(ir: &Body, op: Op) -> Result<()> {
    let def = ir.op_def(op);
    let operands = def
        .operands
        .iter()
        .enumerate()
        .flat_map(|(at, group)| ir.operand_group(op, at).iter().map(move |&value| (group, value)));
    let results = def
        .results
        .iter()
        .enumerate()
        .flat_map(|(at, group)| ir.result_group(op, at).iter().map(move |value| (group, value)));
    match operands.chain(results).find(|&(group, value)| !(group.constraint.accepts)(ir, ir.ty(value))) {
        Some((group, _)) => {
            Err(ir.error(op, format!("needs an index as '{}', so it has to be lowered first", group.name)))
        }
        None => Ok(()),
    }
}
