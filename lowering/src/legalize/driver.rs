//! What the passes of this module share: the walk that expands ops, type conversion, and refusals.

use kopt_dialects::launch::{self, Source};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{debug, gpu, mem};
use kopt_ir::rewrite::{Conversion, convert, rewrite_greedily};
use kopt_ir::{Attr, Body, Builder, Code, Diagnostic, Id, Op, Result, Traits, Type, Value, Values};

/// Replaces each op for which `expand` builds results, and then looks at the ops that it built.
///
/// It goes from back to front, so that splitting a block many times moves each op once.
pub(super) fn expand_ops(
    ir: &mut Body,
    mut expand: impl FnMut(&mut Builder, Op) -> Result<Option<Values>>,
) -> Result<()> {
    let mut pending = ir.all_ops();
    while let Some(op) = pending.pop() {
        if ir.is_erased(op) || ir.has(op, Traits::CONSTANT) {
            continue;
        }
        let ops_before = ir.op_bound();
        let blocks_before = ir.block_bound();
        let mut b = Builder::before(ir, op);
        let Some(results) = expand(&mut b, op)? else { continue };
        let parent = b.parent_op(op).filter(|&parent| b.has(parent, Traits::SINGLE_BLOCK));
        if let Some(parent) = parent.filter(|_| b.block_bound() > blocks_before) {
            let error = b.error(op, format!("needs branches, which cannot stand in '{}'", b.name(parent)));
            return Err(error.with_help("lower structured control flow first"));
        }
        b.replace(op, &results);
        pending.extend((ops_before..ir.op_bound()).map(Op::from_index));
    }
    Ok(())
}

/// The types of the operands and results of `op`.
pub(super) fn types_of(ir: &Body, op: Op) -> impl Iterator<Item = Type> {
    ir.operands(op).iter().copied().chain(ir.results(op)).map(|value| ir.ty(value))
}

/// The first op of the function `ir` that has to do with a type that `is_wanted`, with that type. The function
/// itself comes last, since an op says more about where the type comes from.
pub(super) fn find_type(ir: &Body, is_wanted: impl Fn(Type) -> bool) -> Option<(Op, Type)> {
    let in_op = |op| {
        let passed = ir.targets(op).iter().flat_map(|&block| ir.args(block)).map(|&arg| ir.ty(arg));
        Some((op, types_of(ir, op).chain(passed).find(|&ty| is_wanted(ty))?))
    };
    let in_signature = || {
        let signature = ir.signature(ir.root());
        Some((ir.root(), *signature.inputs.iter().chain(&signature.results).find(|&&ty| is_wanted(ty))?))
    };
    // Most functions never had such a value, which is quicker to see than where one is.
    let may_have_it = (0..ir.value_bound()).any(|index| is_wanted(ir.ty(Value::from_index(index))));
    let in_ops = || ir.walk().filter(|&op| !ir.has(op, Traits::CONSTANT)).chain(ir.walk()).find_map(in_op);
    may_have_it.then(in_ops).flatten().or_else(in_signature)
}

/// Converts the types of the function `ir`, if it has any to convert, and folds what that leaves.
pub(super) fn convert_function(ir: &mut Body, conversion: &mut impl Conversion) -> Result<()> {
    let is_converted = |ty| conversion.convert_type(ir, ty).is_some();
    if find_type(ir, is_converted).is_none() {
        return Ok(());
    }
    let is_stale = |&op: &Op| ir.is::<debug::Value>(op) && types_of(ir, op).any(is_converted);
    let (root, descriptions): (_, Vec<Op>) = (ir.root(), ir.walk().filter(is_stale).collect());
    if gpu::is_kernel(ir, root) && ir.signature(root).inputs.iter().any(|&ty| is_converted(ty)) {
        launch::record_params(ir, root);
    }
    // A source variable cannot be described by parts.
    descriptions.into_iter().for_each(|op| ir.erase(op));
    convert(ir, conversion)?;
    rewrite_greedily(ir, |_, _| false);
    Ok(())
}

/// The attributes for the `parts` of a parameter, which lie one after another in the bytes that a launch passes.
pub(super) fn split_param_attrs(ir: &Body, attrs: Option<Attr>, parts: &[Type]) -> Vec<Option<Attr>> {
    let mut source = attrs.and_then(|attrs| Source::read(ir, attrs.get(ir, Source::KEY)?));
    let part_attrs = |&part: &Type| {
        let source = source.as_mut()?;
        let attrs = source.in_dict(ir, None);
        if let Source::Bytes { offset, .. } = source {
            *offset += mem::size_of(ir, part)?;
        }
        Some(attrs)
    };
    parts.iter().map(part_attrs).collect()
}

/// An op like `op` with other operands and result types.
pub(super) fn rebuild_with(b: &mut Builder, op: Op, operands: &[Value], results: &[Type]) -> Values {
    let ranges = (0..b.op_def(op).operands.len()).map(|group| &operands[b.operand_group_range(op, group)]);
    let groups: Vec<&[Value]> = ranges.collect();
    let new = b.rebuild(op, &groups, results);
    b.results(new).to_vec()
}

/// Refuses `op`, which cannot be legalized for `target` for the given reason.
pub(super) fn refuse(ir: &Body, op: Op, target: &Target, reason: impl std::fmt::Display) -> Diagnostic {
    let message = format!("cannot compile '{}' for the target {target}: {reason}", ir.name(op));
    Diagnostic::error(ir.loc(op), message).with_code(Code::Legalize)
}

/// Refuses `op`, unless `target` has `feature`.
pub(super) fn require(ir: &Body, op: Op, target: &Target, feature: Feature) -> Result<()> {
    if target.has(feature) {
        return Ok(());
    }
    let name = feature.keyword();
    let error =
        refuse(ir, op, target, format!("it lacks the feature '{name}'")).with_code(Code::MissingFeature);
    Err(error.with_help(format!("if the device has it, pass --features=+{name}")))
}
