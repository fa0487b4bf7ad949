//! Applies a family's rules to a module, and to the modules in it.

use kopt_dialects::arith::FastMath;
use kopt_dialects::mem::{self, linkage};
use kopt_dialects::target::{self, Arch};
use kopt_dialects::{debug, func, ub};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Ident, Mapping, Op, Point, Result, Scope, SymbolTable, Type, Value, Values};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rule::{Call, Rule};

/// A family of functions that front ends declare.
pub(crate) struct Family<'a> {
    /// The rule for a name.
    pub lookup: &'a (dyn Fn(&str) -> Option<Rule> + Sync),
    /// The prefix of its intrinsics, and the target that takes those that are not raised.
    pub intrinsics: Option<(&'static str, Arch)>,
}

/// Replaces the calls of the declarations that `family` knows, and erases those that nothing else needs.
pub(crate) fn raise_calls(module: &mut Body, cx: &PassContext, family: &Family) -> Result<()> {
    for inner in module.nested_modules() {
        module.edit_body(inner, |inner, _| raise_calls(inner, cx, family))?;
    }
    let (declared, defined): (Vec<_>, Vec<_>) =
        module.functions().into_iter().partition(|&op| module.is_declaration(op));
    let mut known = FxHashMap::default();
    for &op in &declared {
        let Some(name) = module.symbol_name(op) else { continue };
        let arch =
            family.intrinsics.filter(|(prefix, _)| name.as_str(cx).starts_with(prefix)).map(|(_, arch)| arch);
        let rule = (family.lookup)(name.as_str(cx));
        if rule.is_some() || arch.is_some() {
            known.insert(name, Known { rule, arch, is_pure: module.attr(op, linkage::PURE).is_some() });
        }
    }
    if known.is_empty() {
        return Ok(());
    }
    cx.for_each_body(module, &defined, |body, cx| {
        separate_failures(body, |name| known.contains_key(&name));
        raise_in(body, cx.scope().expect("a function is in a module"), &known);
        Ok(())
    })?;
    let needed: FxHashSet<_> = module.top_level().flat_map(|op| module.references(op)).collect();
    for op in declared {
        match module.symbol_name(op).filter(|name| known.contains_key(name)) {
            Some(name) if needed.contains(&name) => define(module, op, name, &known),
            Some(_) => module.erase(op),
            None => {}
        }
    }
    Ok(())
}

/// An optimizer merges the calls that report failures, and passes their places and messages as block
/// arguments. This gives each way into such a block a copy of its own, where those are constants again.
pub(crate) fn separate_failures(body: &mut Body, is_report: impl Fn(Ident) -> bool) {
    /// More ops than this are not worth copying.
    const MOST_OPS: usize = 16;
    let region = body.root_region();
    for block in body.blocks(region).skip(1).collect::<Vec<_>>() {
        let end = body.last_op(block).filter(|&end| body.is::<ub::Unreachable>(end));
        let call = end
            .and_then(|end| mem::named_call(body, body.prev_op(end)?))
            .filter(|&(name, _)| is_report(name));
        let is_merged = call.is_some_and(|(_, args)| args.iter().any(|arg| body.args(block).contains(arg)));
        if !is_merged || body.ops(block).nth(MOST_OPS).is_some() {
            continue;
        }
        for edge in body.incoming(block).collect::<Vec<_>>() {
            let copy = body.block_after(block, &[]);
            let mut map = Mapping::default();
            map.values.extend(body.args(block).iter().copied().zip(body.edge_args(edge).iter().copied()));
            for op in body.ops(block).collect::<Vec<_>>() {
                body.clone_op(None, op, Point::End(copy), &mut map);
            }
            body.set_edge_args(edge, &[]);
            body.set_edge_target(edge, copy);
        }
        body.erase_block(block);
    }
}

struct Known {
    rule: Option<Rule>,
    arch: Option<Arch>,
    is_pure: bool,
}

/// Says whether every call was replaced. The last comes first, so splitting blocks takes linear time.
fn raise_in(body: &mut Body, scope: &Scope, known: &FxHashMap<Ident, Known>) -> bool {
    let mut is_complete = true;
    for op in body.all_ops().into_iter().rev() {
        let Some((name, args)) = mem::named_call(body, op).filter(|_| !body.is_erased(op)) else { continue };
        let (Some(known), args) = (known.get(&name), Values::from_slice(args)) else { continue };
        let is_raised = known.rule.as_ref().is_some_and(|rule| apply(body, op, &args, rule, scope));
        match known.arch {
            Some(arch) if !is_raised => {
                let results = body.result_types(op);
                let b = &mut Builder::before(body, op);
                let intrinsic = target::Intrinsic::create(b, arch, name, &args, &results, known.is_pure);
                let values = b.results(*intrinsic).to_vec();
                b.replace(op, &values);
            }
            _ => is_complete &= is_raised,
        }
    }
    is_complete
}

/// Replaces `op` by what `rule` makes of `args`, if they fit.
pub(crate) fn apply(body: &mut Body, op: Op, args: &[Value], rule: &Rule, scope: &Scope) -> bool {
    let first_new = body.op_bound();
    let ty = body.result_types(op).first().copied().unwrap_or(Type::NONE);
    let mut call = Call { b: Builder::before(body, op), op, args: args.into(), ty, scope };
    let Some(values) = rule.apply(&mut call) else { return false };
    let callee = body.cast::<mem::CallIndirect>(op).map(|call| call.callee(body));
    let next = body.next_op(op);
    if let Some(flags) = body.attr(op, linkage::FAST_MATH).and_then(|flags| flags.as_i64(body))
        && body.op_bound() == first_new + 1
        && let Some(only) = body.prev_op(op)
    {
        FastMath::from_bits_truncate(flags as u32).apply(body, only);
    }
    body.replace_op(op, &values);
    if let Some(address) =
        callee.and_then(|callee| body.defining_op(callee)).filter(|&address| body.is_dead(address))
    {
        body.erase(address);
    }
    if let Some(end) = next.filter(|&next| body.is::<ub::Unreachable>(next)) {
        let b = &mut Builder::before(body, end);
        b.erase(end);
        debug::end_unreachable(b);
    }
    true
}

/// Gives a declaration whose address is taken a body, if that can be raised.
fn define(module: &mut Body, op: Op, name: Ident, known: &FxHashMap<Ident, Known>) {
    let Some(mut body) = module.body(op).filter(|_| module.is::<func::Func>(op)).cloned() else { return };
    let signature = module.signature(op).clone();
    let loc = module.loc(op);
    let entry = body.append_block(body.root_region(), &signature.inputs);
    let args = body.args(entry).to_vec();
    let b = &mut Builder::at_end(&mut body, entry, loc);
    let call = func::Call::create(b, name, &args, &signature.results);
    let results = b.results(*call).to_vec();
    func::Return::build(b, &results);
    let scope = Scope { module, symbols: SymbolTable::default(), outer: None };
    if raise_in(&mut body, &scope, known) {
        module.put_body(op, Box::new(body));
    }
}
