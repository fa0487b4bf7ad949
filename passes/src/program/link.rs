//! Links modules into one, whichever languages they came from.
//!
//! Names are settled first, over all inputs, and then the symbols that remain move once. A nested
//! module, such as a `gpu.module`, is a program of its own: it gets a copy of what it needs from the
//! other inputs, and they get a copy of what they need from it.

use indexmap::IndexMap;
use kopt_dialects::mem::linkage::{self, Flag, Merge};
use kopt_dialects::{func, gpu, launch, mem};
use kopt_ir::{Body, Diagnostic, Ident, Loc, Mapping, Op, Point, Result, SymbolTable, Traits, builtin};
use rustc_hash::{FxHashMap, FxHashSet};

use super::overlay::apply_overlays;
use super::{demangle, signature_text};

/// Links `inputs` in order, after the functions of `overlays` have replaced theirs. Warnings are added to
/// `warnings`. There must be an input.
pub fn link(mut inputs: Vec<Body>, mut overlays: Vec<Body>, warnings: &mut Vec<Diagnostic>) -> Result<Body> {
    if inputs.len() + overlays.len() == 1 {
        return Ok(inputs.remove(0));
    }
    if let Some(other) =
        inputs.iter().chain(&overlays).find(|input| !input.has(input.root(), Traits::SYMBOL_TABLE))
    {
        return Err(other.error(other.root(), "cannot be linked, since it is not a module"));
    }
    apply_overlays(&mut inputs, &mut overlays)?;
    inputs.append(&mut overlays);
    let flags = merge_flags(&inputs, warnings)?;
    share_with_nested(&mut inputs)?;
    let mut linked = merge(inputs)?;
    linkage::set_flags(&mut linked, &flags);
    Ok(linked)
}

/// The names of the kernels at the top level of `module`. An LLVM overlay is imported with these as
/// kernels, so that its replacements take their parameters in the same way.
pub fn kernel_names(module: &Body) -> Vec<String> {
    let names = gpu::kernels(module).into_iter().filter_map(|kernel| module.symbol_name(kernel));
    names.map(|name| name.as_str(module).to_owned()).collect()
}

/// Makes the functions `names` of `module` kernels, as `--kernel` asks, or says which is not there.
pub fn mark_kernels(module: &mut Body, names: &[String]) -> Result<()> {
    let symbols = if names.is_empty() { SymbolTable::default() } else { SymbolTable::of(module) };
    let is_defined = |ir: &Body, op| ir.has(op, Traits::FUNCTION) && !ir.is_declaration(op);
    for name in names {
        let ident = module.ident(name);
        if let Some(function) = symbols.get(ident).filter(|&op| is_defined(module, op)) {
            gpu::mark_kernel(module, function);
            module.set_private(function, false);
        } else if !nested_modules(module)
            .into_iter()
            .filter_map(|op| module.body(op))
            .any(|inner| SymbolTable::of(inner).get(ident).is_some())
        {
            let defined =
                symbols.iter().filter(|&(_, op)| is_defined(module, op)).map(|(name, _)| name.as_str(module));
            let error = Diagnostic::error(Loc::UNKNOWN, format!("no input defines the kernel '{name}'"));
            return Err(error.with_code("unknown-kernel").with_nearest(name, defined));
        }
    }
    Ok(())
}

pub(super) fn nested_modules(module: &Body) -> Vec<Op> {
    module.top_level().filter(|&op| module.has(op, Traits::SYMBOL_TABLE | Traits::ISOLATED)).collect()
}

/// How firmly a symbol holds on to its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Declared,
    Weak,
    Strong,
}

/// `None` for a symbol that other modules cannot see.
fn claim(ir: &Body, op: Op) -> Option<Claim> {
    if linkage::is_declaration(ir, op) {
        Some(Claim::Declared)
    } else if ir.is_private(op) || ir.has(op, Traits::SYMBOL_TABLE) {
        None
    } else {
        Some(if linkage::is_weak(ir, op) { Claim::Weak } else { Claim::Strong })
    }
}

/// The input and the op that each external name means.
type Winners = IndexMap<Ident, (usize, Op)>;

fn choose_winners(inputs: &[Body]) -> Result<Winners> {
    let mut winners = Winners::default();
    for (position, input) in inputs.iter().enumerate() {
        for (name, op) in SymbolTable::of(input).iter() {
            let Some(new) = claim(input, op) else { continue };
            let &mut (holder, held) = winners.entry(name).or_insert((position, op));
            let old = claim(&inputs[holder], held);
            if holder != position && old == Some(Claim::Strong) && new == Claim::Strong {
                let message = format!("'{}' is defined in two inputs", demangle(name.as_str(input)));
                let error = Diagnostic::error(input.loc(op), message).with_code("duplicate-symbol");
                let error = error.with_note(inputs[holder].loc(held), "the first definition is here");
                return Err(
                    error.with_help("make one of them static, or pass the replacement with --overlay")
                );
            } else if Some(new) > old {
                winners[&name] = (position, op);
            }
        }
    }
    Ok(winners)
}

/// Moves the symbols of all `inputs` into the first.
fn merge(mut inputs: Vec<Body>) -> Result<Body> {
    let winners = choose_winners(&inputs)?;
    let tables: Vec<_> = inputs.iter().map(SymbolTable::of).collect();
    let mut taken: FxHashSet<_> = tables.iter().flat_map(SymbolTable::iter).map(|(name, _)| name).collect();
    let (mut used, mut suffixes) = (FxHashSet::default(), 1..);
    for (position, table) in tables.iter().enumerate() {
        let (mut renamed, mut losers) = (FxHashMap::default(), Vec::new());
        for (name, op) in table.iter() {
            let input = &inputs[position];
            match winners.get(&name).copied() {
                Some(winner) if winner == (position, op) => {}
                Some((holder, held)) if claim(input, op).is_some() => {
                    check_agreement(input, op, &inputs[holder], held)?;
                    losers.push((
                        op,
                        inputs[holder].cast::<mem::Global>(held).map(|global| global.space(&inputs[holder])),
                    ));
                }
                None if used.insert(name) => {}
                _ => {
                    let mut names = suffixes
                        .by_ref()
                        .map(|suffix| input.ident(&format!("{}_{suffix}", name.as_str(input))));
                    renamed.insert(name, names.find(|&fresh| taken.insert(fresh)).expect("a free name"));
                }
            }
        }
        let input = &mut inputs[position];
        for (op, space) in losers {
            if let (Some(global), Some(space)) = (input.cast::<mem::Global>(op), space) {
                move_addresses(input, global, space);
            }
            input.erase(op);
        }
        rename(input, table, &renamed);
    }
    let mut linked = inputs.remove(0);
    for input in inputs {
        append(&mut linked, input);
    }
    Ok(linked)
}

pub(super) fn rename(module: &mut Body, table: &SymbolTable, renamed: &FxHashMap<Ident, Ident>) {
    if renamed.is_empty() {
        return;
    }
    module.rename_references(&|name| renamed.get(&name).copied());
    for (name, op) in table.iter() {
        let Some(&fresh) = renamed.get(&name) else { continue };
        if gpu::is_kernel(module, op) && module.attr(op, launch::NAME).is_none() {
            module.set_attr(op, launch::NAME, module.named_attr(op, "sym_name"));
        }
        module.set_symbol_name(op, fresh);
    }
}

fn append(linked: &mut Body, mut input: Body) {
    let (end, mut map) = (Point::End(linked.entry().expect("a module has a block")), Mapping::default());
    for op in input.top_level().collect::<Vec<_>>() {
        let is_plain = input.operands(op).is_empty() && input.results(op).is_empty();
        if let Some(body) = is_plain.then(|| input.take_body(op)).flatten() {
            let moved = linked.adopt(*body);
            linked.insert(moved, end);
        } else {
            linked.clone_op(Some(&input), op, end, &mut map);
        }
    }
    for &(key, value) in input.attr_entries(input.root()) {
        if linked.attr(linked.root(), key.as_str(&input)).is_none() {
            linked.set_attr(linked.root(), key.as_str(&input), value);
        }
    }
}

/// Refuses a `loser` whose users in `input` could not use `winner` in its place.
fn check_agreement(input: &Body, loser: Op, other: &Body, winner: Op) -> Result<()> {
    let name = input.symbol_name(loser).expect("a symbol");
    let shown = || demangle(name.as_str(input));
    let is_function = input.has(loser, Traits::FUNCTION);
    let spaces = [(input, loser), (other, winner)]
        .map(|(ir, op)| ir.cast::<mem::Global>(op).map(|global| global.space(ir) == mem::Space::Workgroup));
    if is_function != other.has(winner, Traits::FUNCTION) || spaces[0] != spaces[1] {
        let error = Diagnostic::error(
            input.loc(loser),
            format!("'{}' is a different kind of thing in two inputs", shown()),
        );
        return Err(error.with_note(other.loc(winner), "the other is here").with_code("duplicate-symbol"));
    }
    if !is_function || input.signature(loser) == other.signature(winner) {
        return Ok(());
    }
    for (_, body) in input.bodies() {
        if let Some(call) = body.find_all::<func::Call>().into_iter().find(|call| call.callee(body) == name) {
            let (called, has) = (signature_text(input, loser), signature_text(other, winner));
            let message =
                format!("'{}' is called as {called}, but another input gives it the type {has}", shown());
            let error = Diagnostic::error(body.loc(*call), message).with_code("wrong-signature");
            return Err(error.with_help("make the declaration agree with the definition"));
        }
    }
    Ok(())
}

/// Makes the addresses of `global`, whose definition turns out to be in `space`, start out in that space.
fn move_addresses(module: &mut Body, global: mem::Global, space: mem::Space) {
    use kopt_dialects::Build;
    let (name, declared) = (global.sym_name(module), global.space(module));
    for function in module.functions().into_iter().filter(|_| declared != space) {
        module.edit_body(function, |body, _| {
            for old in body
                .find_all::<mem::AddressOf>()
                .into_iter()
                .filter(|address| address.symbol(body) == name)
                .collect::<Vec<_>>()
            {
                let b = &mut kopt_ir::Builder::before(body, old);
                let address = mem::AddressOf::build(b, name, space.ptr(b));
                let generic = b.cast_ptr(address, mem::Space::Generic);
                let is_generic_view = |user: &Op| {
                    b.cast::<mem::Cast>(*user).is_some_and(|cast| b.ty(cast.result(b)) == b.ty(generic))
                };
                for cast in b.users(old.result(b)).filter(is_generic_view).collect::<Vec<_>>() {
                    b.replace(cast, &[generic]);
                }
                let same = b.cast_ptr(generic, declared);
                b.replace(old, &[same]);
            }
        });
    }
}

/// Gives each nested module what other inputs define for it, and the top level what nested modules define.
fn share_with_nested(inputs: &mut Vec<Body>) -> Result<()> {
    let declared = |module: &Body| -> FxHashSet<Ident> {
        SymbolTable::of(module)
            .iter()
            .filter(|&(_, op)| linkage::is_declaration(module, op))
            .map(|(name, _)| name)
            .collect()
    };
    if inputs.iter().all(|input| nested_modules(input).is_empty()) {
        return Ok(());
    }
    let winners = choose_winners(inputs)?;
    let is_missing =
        |(_, (holder, op)): &(&Ident, &(usize, Op))| linkage::is_declaration(&inputs[*holder], *op);
    let missing: FxHashSet<_> = winners.iter().filter(is_missing).map(|(&name, _)| name).collect();
    let nested =
        inputs.iter().flat_map(|input| nested_modules(input).into_iter().filter_map(|op| input.body(op)));
    let offered: Vec<_> = nested.filter_map(|inner| extract(inner, &missing)).collect();
    inputs.extend(offered);
    for position in 0..inputs.len() {
        for op in nested_modules(&inputs[position]) {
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
    let mut pending: Vec<_> =
        symbols.iter().filter(|&(name, op)| wanted.contains(&name) && is_offered(op)).collect();
    let mut needed = FxHashSet::default();
    while let Some((name, op)) = pending.pop() {
        if needed.insert(name) {
            pending.extend(
                module.references(op).into_iter().filter_map(|name| Some((name, symbols.get(name)?))),
            );
        }
    }
    let mut part = builtin::Module::empty(module, module.loc(module.root()));
    for (_, op) in symbols.iter().filter(|(name, _)| needed.contains(name)) {
        let copy = part.clone_op(Some(module), op, Point::End(part.entry()?), &mut Mapping::default());
        linkage::set_weak(&mut part, copy, !module.is_private(op));
    }
    (!needed.is_empty()).then_some(part)
}

/// The flags that only say how debug info is encoded. kopt encodes it anew, so any two values agree.
const DEBUG_FLAGS: [&str; 2] = ["Dwarf Version", "Debug Info Version"];

fn merge_flags(inputs: &[Body], warnings: &mut Vec<Diagnostic>) -> Result<Vec<Flag>> {
    let mut merged = IndexMap::<Ident, Flag>::new();
    for (input, new) in
        inputs.iter().flat_map(|input| linkage::flags(input).into_iter().map(move |flag| (input, flag)))
    {
        let old = merged.entry(new.name).or_insert(new);
        let name = new.name.as_str(input);
        let (loc, [first, second]) =
            (input.loc(input.root()), [old.value, new.value].map(|value| value.as_i64(input)));
        let conflict = || {
            format!(
                "the module flag '{name}' is {} here, but {} in an earlier input",
                new.value.display(input),
                old.value.display(input)
            )
        };
        let has = |merge| old.merge == merge || new.merge == merge;
        let takes_new = match () {
            () if DEBUG_FLAGS.contains(&name) => second > first,
            () if (old.merge == Merge::Override) != (new.merge == Merge::Override) => {
                new.merge == Merge::Override
            }
            () if old.value == new.value => false,
            () if has(Merge::Error) || has(Merge::Override) => {
                return Err(Diagnostic::error(loc, conflict()).with_code("conflicting-flags"));
            }
            () if has(Merge::Max) => second > first,
            () if has(Merge::Min) => second < first,
            () => {
                warnings.push(Diagnostic::warning(loc, conflict()).with_code("conflicting-flags"));
                false
            }
        };
        if takes_new {
            *old = new;
        }
    }
    Ok(merged.into_values().collect())
}
