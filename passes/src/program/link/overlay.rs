//! Overlays: device versions of functions, which replace those of the same name in the inputs.
//!
//! A replaced function becomes a declaration, so linking then does the rest, at every call depth. Its
//! linkage does not matter. A private function of an overlay that the overlay itself uses is a helper,
//! and replaces nothing.

use kopt_dialects::mem::{ByValue, linkage};
use kopt_dialects::{func, gpu, launch, target};
use kopt_ir::{
    Body, Builder, Code, Diagnostic, Ident, Mapping, Op, Point, Result, SymbolTable, Traits, Type,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::names::{demangle, signature_text};

/// Of several overlays that define a name, the last wins.
pub(super) fn apply_overlays(inputs: &mut [Body], overlays: &mut [Body]) -> Result<()> {
    for position in 0..overlays.len() {
        let (earlier, rest) = overlays.split_at_mut(position);
        let overlay = &mut rest[0];
        let used: FxHashSet<_> = overlay.top_level().flat_map(|op| overlay.references(op)).collect();
        let replaces = |&(name, op): &(Ident, Op)| {
            overlay.has(op, Traits::FUNCTION)
                && !overlay.is_declaration(op)
                && !(overlay.is_private(op) && used.contains(&name))
        };
        let replacements: FxHashMap<_, _> = SymbolTable::of(overlay).iter().filter(replaces).collect();
        for &function in replacements.values() {
            overlay.set_private(function, false);
        }
        for input in inputs.iter_mut().chain(earlier) {
            make_way(input, overlay, &replacements)?;
            for nested in input.nested_modules() {
                input.edit_body(nested, |inner, _| make_way(inner, overlay, &replacements))?;
            }
        }
    }
    Ok(())
}

fn make_way(module: &mut Body, overlay: &mut Body, replacements: &FxHashMap<Ident, Op>) -> Result<()> {
    for old in module.functions() {
        let Some((name, &new)) =
            module.symbol_name(old).and_then(|name| Some((name, replacements.get(&name)?)))
        else {
            continue;
        };
        let by_value = |ir: &Body, op| -> Vec<_> {
            (0..ir.signature(op).inputs.len())
                .map(|position| ByValue::of(ir, op, position).map(|bytes| bytes.size))
                .collect()
        };
        if module.signature(old) != overlay.signature(new) || by_value(module, old) != by_value(overlay, new)
        {
            let has = signature_text(overlay, new);
            let wanted = signature_text(module, old);
            let message = format!(
                "the overlay's '{}' has the type {has}, but replaces one of type {wanted}",
                demangle(name.as_str(module))
            );
            let error = Diagnostic::error(overlay.loc(new), message).with_code(Code::WrongSignature);
            return Err(error.with_note(module.loc(old), "the replaced function is here"));
        }
        if module.is::<gpu::Func>(old) {
            transplant(module, old, overlay, new);
            continue;
        }
        for key in [
            gpu::KERNEL,
            launch::BLOCK_SIZE,
            launch::MAX_BLOCK_ITEMS,
            launch::CLUSTER_SIZE,
            launch::SUBGROUP_SIZE,
            target::TUNING,
        ] {
            overlay.set_attr(new, key, overlay.attr(new, key).or(module.attr(old, key)));
        }
        module.edit_body(old, |body, _| erase_blocks(body));
        module.set_private(old, true);
        module.set_attr(old, gpu::KERNEL, None);
        linkage::set_weak(module, old, false);
    }
    Ok(())
}

fn erase_blocks(function: &mut Body) {
    for block in function.blocks(function.root_region()).collect::<Vec<_>>() {
        function.erase_block(block);
    }
}

/// Gives the `gpu.func` `old`, which cannot be a declaration, a body that calls a copy of `new`.
fn transplant(module: &mut Body, old: Op, overlay: &mut Body, new: Op) {
    let signature = module.signature(old).clone();
    let loc = overlay.loc(new);
    let base = format!("{}.overlay", module.symbol_name(old).expect("a function").as_str(module));
    let name = module.ident(&base);
    if SymbolTable::of(overlay).get(name).is_none() {
        let copy = overlay.clone_op(None, new, Point::Before(new), &mut Mapping::default());
        overlay.set_symbol_name(copy, name);
        overlay.set_attr(copy, gpu::KERNEL, None);
    }
    let b = &mut Builder::before(module, old);
    let declaration = func::Func::create(b, name, Type::function(b, &signature.inputs, &signature.results));
    b.set_private(*declaration, true);
    module.edit_body(old, |body, _| {
        // The entry also has an argument for each attribution.
        let types = body.entry().map_or(signature.inputs.clone(), |entry| body.types(body.args(entry)));
        erase_blocks(body);
        let entry = body.append_block(body.root_region(), &types);
        let args = body.args(entry)[..signature.inputs.len()].to_vec();
        let b = &mut Builder::at_end(body, entry, loc);
        let call = func::Call::create(b, name, &args, &signature.results);
        let results = b.results(*call).to_vec();
        gpu::Return::build(b, &results);
    });
}
