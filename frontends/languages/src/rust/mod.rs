//! Rust's runtime: the functions of `core` that start a panic, and the global allocator.

mod formatters;
mod message;
mod panics;

use kopt_dialects::{Build, func, mem};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Loc, Result, Scope, Type, Value, pipeline};
use kopt_passes::program::demangle;
use kopt_passes::scalar::SymbolDce;
use rustc_hash::FxHashSet;

use crate::Arg::Ptr;
use crate::c_library::{free, unless_located};
use crate::call::constant_at;
use crate::raise::separate_failures;
use crate::{Arg, Language, Rule};

pub(crate) static LANGUAGE: Language = Language::new(lookup).with_preparation(prepare);

fn prepare(module: &mut Body, cx: &PassContext) -> Result<()> {
    let panics = panics::find(module);
    if panics.is_empty() {
        return Ok(());
    }
    cx.for_each_body(module, &module.functions(), |body, cx| {
        separate_failures(body, |name| panics.contains_key(&name));
        locate_calls(body, cx.scope().expect("a function is in a module"));
        Ok(())
    })?;
    // A message is worked out from the bodies of other functions, so each is raised in a copy. With `std` linked in,
    // most of the module serves only its panic handler, and is never reached.
    let scope = Scope::new(module, None);
    let mut pending: Vec<_> = module.top_level().filter(|&op| !module.is_private(op)).collect();
    let mut reached: FxHashSet<_> = pending.iter().copied().collect();
    let mut raised = Vec::new();
    while let Some(op) = pending.pop() {
        let mut names = module.references(op);
        if let Some(body) = module.body(op)
            && module.is::<func::Func>(op)
            && names.iter().any(|name| panics.contains_key(name))
        {
            let mut copy = Box::new(body.clone());
            panics::raise(&mut copy, &scope, &panics);
            names = copy.references(copy.root());
            raised.push((op, copy));
        }
        pending.extend(
            names.into_iter().filter_map(|name| scope.symbols.get(name)).filter(|&op| reached.insert(op)),
        );
    }
    raised.into_iter().for_each(|(function, body)| module.put_body(function, body));
    cx.run_pipeline(&pipeline![SymbolDce {}], module)
}

fn lookup(symbol: &str) -> Option<Rule> {
    let path = symbol.contains("__rust_").then(|| demangle(symbol))?;
    Some(match path.rsplit("::").next()? {
        "__rust_alloc" => Rule::new([Arg::I64; 2], |c, [size, align]| mem::New::aligned(c, size, align)),
        "__rust_alloc_zeroed" => Rule::new([Arg::I64; 2], |c, [size, align]| {
            let object = mem::New::aligned(c, size, align);
            let zero = c.int(Type::I8, 0);
            mem::Fill::build(c, object, zero, size, 1);
            object
        }),
        "__rust_realloc" => {
            Rule::new([Ptr, Arg::I64, Arg::I64, Arg::I64], |c, [old, old_size, align, size]| {
                let object = mem::New::aligned(c, size, align);
                let kept = c.minui(old_size, size);
                mem::Copy::build(c, old, object, kept, 1, false);
                free(c, old);
                object
            })
        }
        "__rust_dealloc" => Rule::variadic([Ptr], |c, [object], _| free(c, object)),
        "__rust_no_alloc_shim_is_unstable_v2" => Rule::ignored(),
        _ => return None,
    })
}

/// `#[track_caller]` functions pass their caller's place on, so inlining would be too late to find it.
fn locate_calls(body: &mut Body, scope: &Scope) {
    for call in body.find_all::<func::Call>() {
        if let Some(told) = call.args(body).last().and_then(|&last| location(body, scope, last)) {
            body.set_loc(*call, unless_located(body, body.loc(*call), told));
        }
    }
}

/// The place in a constant `Location`: a pointer to a file's name, its length, a line and a column.
fn location(ir: &Body, scope: &Scope, ptr: Value) -> Option<Loc> {
    const SIZE: usize = 24;
    let module = scope.module;
    let (global, 0) = constant_at(ir, scope, ptr)? else { return None };
    let [name] = global.pointers(module)[..] else { return None };
    if global.size(module) != SIZE as u64 || name.at != 0 {
        return None;
    }
    let given = global.bytes(module)?;
    let mut bytes = [0; SIZE];
    bytes[..given.len()].copy_from_slice(given);
    let [length, line, column] =
        [8, 16, 20].map(|at| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]));
    let text = module.cast::<mem::Global>(scope.symbols.get(name.target)?)?.bytes(module)?;
    let file = str::from_utf8(text.get(..length as usize)?).ok().filter(|file| file.ends_with(".rs"))?;
    Some(Loc::file(ir, file, line, column))
}
