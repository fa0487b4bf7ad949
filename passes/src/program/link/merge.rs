//! Settles which symbol each name means, over all inputs, and then moves those that remain once.

use indexmap::IndexMap;
use kopt_dialects::mem::linkage;
use kopt_dialects::{Build, func, mem};
use kopt_ir::{Body, Builder, Code, Diagnostic, Ident, Mapping, Op, Point, Result, SymbolTable, Traits};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::names::{demangle, rename, signature_text};

/// How firmly a symbol holds on to its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Declared,
    Weak,
    Strong,
}

/// `None` for a symbol that other modules cannot see.
pub(super) fn claim(ir: &Body, op: Op) -> Option<Claim> {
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

pub(super) fn choose_winners(inputs: &[Body]) -> Result<Winners> {
    let mut winners = Winners::default();
    for (position, input) in inputs.iter().enumerate() {
        for (name, op) in SymbolTable::of(input).iter() {
            let Some(new) = claim(input, op) else { continue };
            let &mut (holder, held) = winners.entry(name).or_insert((position, op));
            let old = claim(&inputs[holder], held);
            if holder != position && old == Some(Claim::Strong) && new == Claim::Strong {
                let message = format!("'{}' is defined in two inputs", demangle(name.as_str(input)));
                let error = Diagnostic::error(input.loc(op), message).with_code(Code::DuplicateSymbol);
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
pub(super) fn merge(mut inputs: Vec<Body>) -> Result<Body> {
    let winners = choose_winners(&inputs)?;
    let tables: Vec<_> = inputs.iter().map(SymbolTable::of).collect();
    let mut taken: FxHashSet<_> = tables.iter().flat_map(SymbolTable::iter).map(|(name, _)| name).collect();
    let mut used = FxHashSet::default();
    let mut suffixes = 1..;
    for (position, table) in tables.iter().enumerate() {
        let mut renamed = FxHashMap::default();
        let mut losers = Vec::new();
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

fn append(linked: &mut Body, mut input: Body) {
    let end = Point::End(linked.entry().expect("a module has a block"));
    let mut map = Mapping::default();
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
        .map(|(ir, op)| ir.cast::<mem::Global>(op).map(|global| global.space(ir)))
        // Global and constant memory are shared alike.
        .map(|space| {
            space.map(|space| if space == mem::Space::Constant { mem::Space::Global } else { space })
        });
    if is_function != other.has(winner, Traits::FUNCTION) || spaces[0] != spaces[1] {
        let error = Diagnostic::error(
            input.loc(loser),
            format!("'{}' is a different kind of thing in two inputs", shown()),
        );
        return Err(error.with_note(other.loc(winner), "the other is here").with_code(Code::DuplicateSymbol));
    }
    if !is_function || input.signature(loser) == other.signature(winner) {
        return Ok(());
    }
    for (_, body) in input.bodies() {
        if let Some(call) = body.find_all::<func::Call>().into_iter().find(|call| call.callee(body) == name) {
            let called = signature_text(input, loser);
            let has = signature_text(other, winner);
            let message =
                format!("'{}' is called as {called}, but another input gives it the type {has}", shown());
            let error = Diagnostic::error(body.loc(*call), message).with_code(Code::WrongSignature);
            return Err(error.with_help("make the declaration agree with the definition"));
        }
    }
    Ok(())
}

/// Makes the addresses of `global`, whose definition turns out to be in `space`, start out in that space.
fn move_addresses(module: &mut Body, global: mem::Global, space: mem::Space) {
    let name = global.sym_name(module);
    let declared = global.space(module);
    if declared == space {
        return;
    }
    for function in module.functions() {
        module.edit_body(function, |body, _| {
            for old in body
                .find_all::<mem::AddressOf>()
                .into_iter()
                .filter(|address| address.symbol(body) == name)
                .collect::<Vec<_>>()
            {
                let b = &mut Builder::before(body, old);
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
