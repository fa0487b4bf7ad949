//! Repairs debug info that front ends, linkers and tools such as automatic differentiation leave broken.
//!
//! Compile units are not part of the IR, and emission writes one, so there are never duplicates to merge.

use kopt_dialects::debug::Subprogram;
use kopt_dialects::mem::linkage::{self, Flag, Merge};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Code, Diagnostic, Loc, LocKind, Op, Result, Traits, Type, pass};
use rustc_hash::FxHashMap;

use super::demangle;

/// Repairs debug info without dropping any, and says what it did in remarks. Afterwards, a function either has
/// no scopes at all, or has a subprogram in which the outermost frame of each of its locations lies.
///
/// | defect | repair |
/// |---|---|
/// | locations in a function without a subprogram | it gets one, at its first location |
/// | a location of another subprogram | it becomes inlined at the function's first line |
/// | a location without a scope | it gets the function's |
/// | a call without a location | it gets that of the op before it |
/// | no `Debug Info Version` flag, or a flag twice | the flag is added; the highest stays |
#[pass("repair-debug-info", on = Module)]
pub struct RepairDebugInfo {}

impl Pass for RepairDebugInfo {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let have_info = cx.for_each_body(module, &module.functions(), |body, cx| Ok(repair(body, cx)))?;
        if have_info.contains(&true) {
            repair_flags(module, cx);
        }
        Ok(())
    }
}

/// The last frame of `loc`: its place in the function that it stands in.
fn outermost(ir: &Body, mut loc: Loc) -> Loc {
    while let LocKind::CallSite { caller, .. } = *loc.kind(ir) {
        loc = caller;
    }
    loc
}

fn remark(cx: &PassContext, loc: Loc, message: String) {
    cx.emit(Diagnostic::remark(loc, message).with_code(Code::DebugInfo));
}

/// Says whether the function has debug info.
fn repair(function: &mut Body, cx: &PassContext) -> bool {
    let root = function.root();
    let name = function.symbol_name(root).map_or("", |name| name.as_str(cx));
    let Some(own) = Subprogram::of(cx, function.loc(root)).or_else(|| add_subprogram(function, cx, name))
    else {
        return false;
    };
    let start = function.loc(root);
    let scope = own.attr(cx);
    let mut repaired = FxHashMap::default();
    let mut last = start;
    for op in function.all_ops() {
        let loc = function.loc(op);
        if loc != Loc::UNKNOWN {
            last =
                *repaired.entry(loc).or_insert_with(|| match Subprogram::of(cx, outermost(function, loc)) {
                    Some(other) if other == own => loc,
                    Some(other) => {
                        let name = demangle(name);
                        let other = other.name.as_str(cx);
                        remark(
                            cx,
                            loc,
                            format!(
                                "a location of '{other}' stood in '{name}', and now counts as inlined there"
                            ),
                        );
                        loc.inlined_at(cx, start)
                    }
                    None if outermost(function, loc) == loc => loc.in_scope(cx, scope),
                    None => loc.inlined_at(cx, start),
                });
        } else if function.has(op, Traits::CALL) {
            remark(cx, last, format!("a call in '{}' had no location, and got this one", demangle(name)));
        } else {
            continue;
        }
        if last != loc {
            function.set_loc(op, last);
        }
    }
    true
}

fn add_subprogram(function: &mut Body, cx: &PassContext, name: &str) -> Option<Subprogram> {
    let scoped =
        |op: Op| Some(outermost(function, function.loc(op))).filter(|&loc| Subprogram::of(cx, loc).is_some());
    let first = function.walk().find_map(scoped)?.frames(cx).pop()?;
    let shown = demangle(name);
    let file = cx.ident(&first.file);
    let subprogram = Subprogram { name: cx.ident(&shown), linkage: cx.ident(name), file, line: first.line };
    let loc = Loc::file(cx, &first.file, first.line, 0).in_scope(cx, subprogram.attr(cx));
    function.set_loc(function.root(), loc);
    remark(cx, loc, format!("'{shown}' had locations but no subprogram, and got one"));
    Some(subprogram)
}

fn repair_flags(module: &mut Body, cx: &PassContext) {
    const VERSION: &str = "Debug Info Version";
    let mut flags = Vec::<Flag>::new();
    let loc = module.loc(module.root());
    for flag in linkage::flags(module) {
        let Some(first) = flags.iter_mut().find(|first| first.name == flag.name) else {
            flags.push(flag);
            continue;
        };
        remark(
            cx,
            loc,
            format!("the module had the flag '{}' twice, and keeps the higher", flag.name.as_str(cx)),
        );
        if flag.value.as_i64(cx) > first.value.as_i64(cx) {
            *first = flag;
        }
    }
    if !flags.iter().any(|flag| flag.name.as_str(cx) == VERSION) {
        remark(cx, loc, format!("the module had debug info but no flag '{VERSION}', and got one"));
        flags.push(Flag {
            name: cx.ident(VERSION),
            merge: Merge::Warning,
            value: Attr::int(cx, Type::I64, 3),
        });
    }
    linkage::set_flags(module, &flags);
}
