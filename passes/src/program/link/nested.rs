//! A nested module, such as a `gpu.module`, is a program of its own: it gets a copy of what it needs from the
//! other inputs, and they get a copy of what they need from it.

use kopt_dialects::gpu;
use kopt_dialects::mem::linkage;
use kopt_ir::{Body, Ident, Mapping, Op, Point, Result, SymbolTable, builtin};
use rustc_hash::FxHashSet;

use super::merge::{Claim, choose_winners, claim, merge};

/// Gives each nested module what other inputs define for it, and the top level what nested modules define.
pub(super) fn share_with_nested(inputs: &mut Vec<Body>) -> Result<()> {
    let declared = |module: &Body| -> FxHashSet<Ident> {
        SymbolTable::of(module)
            .iter()
            .filter(|&(_, op)| linkage::is_declaration(module, op))
            .map(|(name, _)| name)
            .collect()
    };
    if inputs.iter().all(|input| input.nested_modules().is_empty()) {
        return Ok(());
    }
    let winners = choose_winners(inputs)?;
    let is_missing =
        |(_, (holder, op)): &(&Ident, &(usize, Op))| linkage::is_declaration(&inputs[*holder], *op);
    let missing: FxHashSet<_> = winners.iter().filter(is_missing).map(|(&name, _)| name).collect();
    let nested =
        inputs.iter().flat_map(|input| input.nested_modules().into_iter().filter_map(|op| input.body(op)));
    let offered: Vec<_> = nested.filter_map(|inner| extract(inner, &missing)).collect();
    inputs.extend(offered);
    for position in 0..inputs.len() {
        for op in inputs[position].nested_modules() {
            let mut inner = *inputs[position].take_body(op).expect("a nested module");
            // What is copied may itself need more.
            let mut asked = FxHashSet::default();
            loop {
                let wanted: FxHashSet<_> =
                    declared(&inner).into_iter().filter(|&name| asked.insert(name)).collect();
                let others = inputs.iter().enumerate().filter(|&(other, _)| other != position);
                let parts: Vec<_> = others.filter_map(|(_, other)| extract(other, &wanted)).collect();
                if parts.is_empty() {
                    break;
                }
                inner = merge(std::iter::once(inner).chain(parts).collect())?;
            }
            inputs[position].put_body(op, Box::new(inner));
        }
    }
    Ok(())
}

/// A module with a copy of the external definitions of `wanted` in `module` and of all that they refer to.
/// The external ones are weak, since another copy may meet them.
fn extract(module: &Body, wanted: &FxHashSet<Ident>) -> Option<Body> {
    let symbols = SymbolTable::of(module);
    let is_offered = |op| claim(module, op) > Some(Claim::Declared) && !module.is::<gpu::Func>(op);
    let roots = symbols.iter().filter(|&(name, op)| wanted.contains(&name) && is_offered(op));
    let needed = symbols.reachable(module, roots.map(|(_, op)| op));
    let mut part = builtin::Module::empty(module, module.loc(module.root()));
    for (_, op) in symbols.iter().filter(|(_, op)| needed.contains(op)) {
        let copy = part.clone_op(Some(module), op, Point::End(part.entry()?), &mut Mapping::default());
        linkage::set_weak(&mut part, copy, !module.is_private(op));
    }
    (!needed.is_empty()).then_some(part)
}
