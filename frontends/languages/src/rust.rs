//! Rust's runtime: the functions of `core` that start a panic, and the global allocator.

use kopt_dialects::{Build, debug, func, gpu, mem, ub};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Ident, Loc, Op, Point, Result, Scope, Type, Value, Values};
use kopt_passes::analysis::CallGraph;
use kopt_passes::program::demangle;
use rustc_hash::FxHashSet;

use crate::Arg::Ptr;
use crate::c_library::{free, unless_located};
use crate::call::{Needs, constant_at};
use crate::raise::{replace, separate_failures};
use crate::{Arg, Call, Language, Rule};

pub(crate) static LANGUAGE: Language = Language::new(lookup).with_preparation(prepare);

fn prepare(module: &mut Body, cx: &PassContext) -> Result<()> {
    let linked = linked_panics(module);
    let is_raised = |op: Op| {
        module.is_declaration(op)
            && module.symbol_name(op).is_some_and(|name| lookup(name.as_str(cx)).is_some())
    };
    if linked.is_empty() && !module.functions().into_iter().any(is_raised) {
        return Ok(());
    }
    cx.for_each_body(module, &module.functions(), |body, cx| {
        let scope = cx.scope().expect("a function is in a module");
        separate_failures(body, |name| lookup(name.as_str(cx)).is_some());
        locate_calls(body, scope);
        raise_linked_panics(body, scope, &linked);
        Ok(())
    })?;
    Ok(())
}

/// The functions that start a panic and are defined, as they are when `core` is linked in.
///
/// They end in the panic handler, which is usually `loop {}`, so their calls are raised as if they were only
/// declared. But a handler that calls out of the module, to print, has to run: then only its loop is replaced.
fn linked_panics(module: &mut Body) -> FxHashSet<Ident> {
    const WORDS: [&str; 5] = ["panic", "fail", "error", "overflow", "rust_begin_unwind"];
    let starts_panic = |&function: &Op| {
        let name = module.symbol_name(function).map_or("", |name| name.as_str(module));
        WORDS.iter().any(|word| name.contains(word))
            && !module.is_declaration(function)
            && lookup(name).is_some()
            && module.body(function).is_some_and(|body| !body.walk().any(|op| body.is::<func::Return>(op)))
    };
    let panics: Vec<Op> = module.functions().into_iter().filter(starts_panic).collect();
    if panics.is_empty() {
        return FxHashSet::default();
    }
    let graph = CallGraph::of(module);
    let mut reached = FxHashSet::default();
    let mut pending = panics.clone();
    while let Some(function) = pending.pop() {
        if reached.insert(function) {
            pending.extend(graph.callees(function));
        }
    }
    let calls_out = |&function: &Op| {
        let name = module.symbol_name(function).map_or("", |name| name.as_str(module));
        module.is_declaration(function) && !name.starts_with("llvm.")
    };
    let prints = |&function: &Op| {
        module.body(function).is_some_and(|body| body.walk().any(|op| body.is::<gpu::Printf>(op)))
    };
    if !reached.iter().any(|function| calls_out(function) || prints(function)) {
        return panics.into_iter().filter_map(|function| module.symbol_name(function)).collect();
    }
    panics.into_iter().for_each(|function| module.edit_body(function, |body, _| end_halting_loops(body)));
    FxHashSet::default()
}

/// Makes each block that goes on only to itself end in an exception.
fn end_halting_loops(body: &mut Body) {
    for block in body.blocks(body.root_region()).collect::<Vec<_>>() {
        if body.successors(block) == [block] {
            let end = body.terminator(block);
            let b = &mut Builder::before(body, end);
            let [kind, message] = ["panic", PANICKED].map(|text| b.ident(text));
            debug::Throw::build(b, kind, message);
            b.erase(end);
        }
    }
}

fn raise_linked_panics(body: &mut Body, scope: &Scope, linked: &FxHashSet<Ident>) {
    for call in body.find_all::<func::Call>().into_iter().rev() {
        let callee = call.callee(body);
        let Some(rule) = linked.get(&callee).and_then(|name| lookup(name.as_str(body))) else { continue };
        // The block after an `invoke` is a separate one.
        if !body.next_op(*call).is_some_and(|next| body.is::<ub::Unreachable>(next)) {
            let block = body.block_of(*call);
            let loc = body.loc(*call);
            body.split_block(body.after(*call));
            ub::Unreachable::build(&mut Builder::new(body, Point::End(block), loc));
        }
        replace(Call::new(body, *call, scope, None, &mut Needs::default()), &rule);
    }
}

/// What a panic says if nothing more is known.
const PANICKED: &str = "the kernel panicked";

/// Words in the path of a function that never returns, and the kind of exception that they mean. The first
/// that fits counts.
const KINDS: [(&str, &str); 9] = [
    ("bounds_check", "bounds"),
    ("slice", "bounds"),
    ("by_zero", "division"),
    ("capacity_overflow", "allocation"),
    ("alloc", "allocation"),
    ("overflow", "overflow"),
    ("unwrap_failed", "unwrap"),
    ("expect_failed", "unwrap"),
    ("assert_failed", "assertion"),
];

fn lookup(symbol: &str) -> Option<Rule> {
    if !symbol.starts_with("_R") && !symbol.starts_with("_ZN") && !symbol.contains("rust_") {
        return None;
    }
    let path = demangle(symbol);
    let name = path.rsplit("::").next()?.to_owned();
    match name.as_str() {
        "__rust_alloc" => {
            return Some(Rule::new([Arg::I64; 2], |c, [size, align]| mem::New::aligned(c, size, align)));
        }
        "__rust_alloc_zeroed" => {
            return Some(Rule::new([Arg::I64; 2], |c, [size, align]| {
                let object = mem::New::aligned(c, size, align);
                let zero = c.int(Type::I8, 0);
                mem::Fill::build(c, object, zero, size, 1);
                object
            }));
        }
        "__rust_realloc" => {
            return Some(Rule::new(
                [Ptr, Arg::I64, Arg::I64, Arg::I64],
                |c, [old, old_size, align, size]| {
                    let object = mem::New::aligned(c, size, align);
                    let kept = c.minui(old_size, size);
                    mem::Copy::build(c, old, object, kept, 1, false);
                    free(c, old);
                    object
                },
            ));
        }
        "__rust_dealloc" => return Some(Rule::variadic([Ptr], |c, [object], _| free(c, object))),
        "__rust_no_alloc_shim_is_unstable_v2" => return Some(Rule::ignored()),
        "rust_begin_unwind" => {}
        _ if ["core::", "alloc::", "std::"]
            .iter()
            .any(|krate| path.trim_start_matches('<').starts_with(krate)) => {}
        _ => return None,
    }
    let kind = KINDS.iter().find(|(word, _)| path.contains(word)).map_or("panic", |&(_, kind)| kind);
    Some(Rule::variadic([], move |c, [], args| -> Option<Values> {
        // Whatever its name, a function of the standard library that does not return panics.
        c.next_op(c.op).filter(|&next| c.is::<ub::Unreachable>(next))?;
        let message = message(c, args).unwrap_or_else(|| describe(&name));
        debug::raise(c, kind, &message);
        Some(c.result_types(c.op).into_iter().map(|ty| c.poison(ty)).collect())
    }))
}

/// What a panicking function says, where its name tells.
fn describe(name: &str) -> String {
    match name.strip_prefix("panic_const_") {
        Some(cause) => cause.replace('_', " "),
        None if name == "panic_bounds_check" => "index out of bounds".to_owned(),
        None if name.starts_with("panic") => PANICKED.to_owned(),
        None => name.replace('_', " "),
    }
}

/// The text of a leading `&str`, or of `fmt::Arguments` that hold only one, with its length doubled in a pointer.
fn message(c: &Call, args: &[Value]) -> Option<String> {
    let &[text, length, ..] = args else { return None };
    let tagged = || c.def::<mem::Constant>(length).map(|length| length.address(c) / 2);
    let length = c.const_u64(length).or_else(tagged)? as usize;
    let (global, start) = constant_at(c, c.scope, text)?;
    let bytes = global.bytes(c.scope.module)?.get(start..start.checked_add(length)?)?;
    String::from_utf8(bytes.to_vec()).ok().filter(|text| !text.is_empty())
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
