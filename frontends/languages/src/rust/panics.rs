//! The functions of the standard library that start a panic, and what each says.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, debug, func, gpu, mem, ub};
use kopt_ir::{Body, Builder, Ident, Op, Point, Scope, Type, Value, Values};
use kopt_passes::analysis::CallGraph;
use kopt_passes::program::demangle;
use rustc_hash::FxHashMap;

use super::formatters::{self, string, text};
use super::message::{Evaluator, Task};

/// What a panic says if nothing more is known.
const PANICKED: &str = "the kernel panicked";
/// A function that is not known is looked into if it does no more than to hand its arguments to one that is.
const MOST_HELPER_BLOCKS: usize = 4;

/// Words in the path of a function that never returns, and the kind of exception that they mean. The first
/// that fits counts.
const KINDS: [(&str, &str); 11] = [
    ("bounds_check", "bounds"),
    ("slice", "bounds"),
    ("by_zero", "division"),
    ("capacity_overflow", "allocation"),
    ("alloc_error", "allocation"),
    ("raw_vec", "allocation"),
    ("vec::Vec", "bounds"),
    ("overflow", "overflow"),
    ("unwrap_failed", "unwrap"),
    ("expect_failed", "unwrap"),
    ("assert_failed", "assertion"),
];

const START_OUT: &str = "range start index {} out of range for slice of length {}";
const END_OUT: &str = "range end index {} out of range for slice of length {}";
const REVERSED: &str = "slice index starts at {} but ends at {}";

/// The messages of the functions that take numbers, by the end of their path. A `{}` is the next argument.
const COUNTED: [(&str, &str); 10] = [
    ("::remove::assert_failed", "removal index (is {}) should be < len (is {})"),
    ("::remove_mut::assert_failed", "removal index (is {}) should be < len (is {})"),
    ("::swap_remove::assert_failed", "swap_remove index (is {}) should be < len (is {})"),
    ("::insert::assert_failed", "insertion index (is {}) should be <= len (is {})"),
    ("::insert_mut::assert_failed", "insertion index (is {}) should be <= len (is {})"),
    ("::split_off::assert_failed", "`at` split index (is {}) should be <= len (is {})"),
    ("::slice_start_index_len_fail", START_OUT),
    ("::slice_end_index_len_fail", END_OUT),
    ("::slice_index_order_fail", REVERSED),
    ("::len_mismatch_fail", "copy_from_slice: the lengths {} and {} differ"),
];

/// The same for those that take none, by their name.
const CONSTANT: [(&str, &str); 14] = [
    ("panic_const_add_overflow", "attempt to add with overflow"),
    ("panic_const_sub_overflow", "attempt to subtract with overflow"),
    ("panic_const_mul_overflow", "attempt to multiply with overflow"),
    ("panic_const_div_overflow", "attempt to divide with overflow"),
    ("panic_const_rem_overflow", "attempt to calculate the remainder with overflow"),
    ("panic_const_neg_overflow", "attempt to negate with overflow"),
    ("panic_const_shl_overflow", "attempt to shift left with overflow"),
    ("panic_const_shr_overflow", "attempt to shift right with overflow"),
    ("panic_const_div_by_zero", "attempt to divide by zero"),
    ("panic_const_rem_by_zero", "attempt to calculate the remainder with a divisor of zero"),
    ("panic_already_borrowed", "RefCell already borrowed"),
    ("panic_already_mutably_borrowed", "RefCell already mutably borrowed"),
    ("panic_bounds_check", "index out of bounds"),
    ("unwrap_failed", "called `Option::unwrap()` on a `None` value"),
];

/// The path of `symbol`, if it is of the standard library.
fn library_path(symbol: &str) -> Option<String> {
    let path = (symbol.starts_with("_R") || symbol.starts_with("_ZN") || symbol.contains("rust_"))
        .then(|| demangle(symbol))?;
    let is_of = |krate| path.trim_start_matches('<').starts_with(krate);
    (["core::", "alloc::", "std::", "hashbrown::"].into_iter().any(is_of)
        || path.ends_with("rust_begin_unwind"))
    .then_some(path)
}

/// A function that panics if it is called and does not return.
pub(super) struct Panic {
    path: String,
    is_defined: bool,
}

/// Those of `module`. One that is defined, as it is when `core` is linked in, ends in the panic handler.
///
/// The handler is usually `loop {}` or that of `std`, so its callers count as if they were only declared. But one of
/// the user's that calls out of the module, to print, has to run: then only its loop is replaced.
pub(super) fn find(module: &mut Body) -> FxHashMap<Ident, Panic> {
    const WORDS: [&str; 6] = ["panic", "fail", "error", "overflow", "abort", "rust_begin_unwind"];
    let mut panics = FxHashMap::default();
    let mut linked = Vec::new();
    for (function, name) in
        module.functions().into_iter().filter_map(|op| Some((op, module.symbol_name(op)?)))
    {
        let is_defined = !module.is_declaration(function);
        let never_returns =
            || module.body(function).is_some_and(|body| !body.walk().any(|op| body.is::<func::Return>(op)));
        let is_candidate =
            !is_defined || WORDS.iter().any(|word| name.as_str(module).contains(word)) && never_returns();
        if is_candidate && let Some(path) = library_path(name.as_str(module)) {
            panics.insert(name, Panic { path, is_defined });
            linked.extend(is_defined.then_some(function));
        }
    }
    if !linked.is_empty() && has_printing_handler(module, &linked) {
        linked.into_iter().for_each(|function| module.edit_body(function, |body, _| end_halting_loops(body)));
        panics.retain(|_, panic| !panic.is_defined);
    }
    panics
}

fn has_printing_handler(module: &Body, linked: &[Op]) -> bool {
    let reached = CallGraph::of(module).with_callees(linked.iter().copied());
    let name = |function| module.symbol_name(function).map_or("", |name| name.as_str(module));
    let is_of_std =
        |&function: &Op| library_path(name(function)).is_some_and(|path| path.starts_with("std::"));
    let calls_out = |&function: &Op| {
        module.is_declaration(function)
            && !name(function).starts_with("llvm.")
            && library_path(name(function)).is_none()
    };
    let prints = |&function: &Op| {
        module.body(function).is_some_and(|body| body.walk().any(|op| body.is::<gpu::Printf>(op)))
    };
    !reached.iter().any(is_of_std) && reached.iter().any(|function| calls_out(function) || prints(function))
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

/// Ends the function `body` in an exception wherever it calls one of `panics`.
pub(super) fn raise(body: &mut Body, scope: &Scope, panics: &FxHashMap<Ident, Panic>) {
    let with_panic = |call: func::Call| {
        let panic = panics.get(&call.callee(body))?;
        // Whatever its name, a function of the standard library that does not return panics.
        let ends_block = body.next_op(*call).is_some_and(|next| body.is::<ub::Unreachable>(next));
        ((panic.is_defined || ends_block) && body.parent_op(*call) == Some(body.root()))
            .then_some((call, panic))
    };
    let calls: Vec<_> = body.find_all().into_iter().filter_map(with_panic).collect();
    for (call, panic) in calls.into_iter().rev() {
        let mut e = Evaluator::new(Builder::before(body, call), scope);
        e.approach(*call);
        let args = Values::from_slice(call.args(&e.b));
        let block = e.b.block_of(*call);
        e.b.split_block(Point::Before(*call));
        e.b.point = Point::End(block);
        let tasks = known(&mut e, &panic.path, &args)
            .or_else(|| Some(vec![Task::Run(e.frame(call.callee(&e.b), &args, MOST_HELPER_BLOCKS)?)]));
        let otherwise = describe(&panic.path);
        let kind = KINDS
            .iter()
            .find(|(word, _)| without_arguments(&panic.path).contains(word))
            .map_or("panic", |it| it.1);
        e.throw(kind, tasks.unwrap_or_else(|| vec![text(&otherwise)]), &otherwise);
    }
    body.erase_unreachable_blocks();
}

/// `path` without the generic arguments at its end.
fn without_arguments(path: &str) -> &str {
    match path.split_once("::<") {
        Some((front, _)) if path.ends_with('>') => front,
        _ => path,
    }
}

fn name_of(path: &str) -> &str {
    without_arguments(path).rsplit("::").next().unwrap_or(path)
}

/// What a panicking function says, where its name tells.
fn describe(path: &str) -> String {
    let name = name_of(path);
    match CONSTANT.iter().find(|(known, _)| *known == name) {
        Some(&(_, message)) if !path.contains("result::") => message.to_owned(),
        _ if name.starts_with("panic") || name.contains("begin_") => PANICKED.to_owned(),
        _ => name.replace('_', " "),
    }
}

/// `message` with the next of `numbers` for each `{}`.
fn counted<'a>(e: &Evaluator, message: &str, numbers: &[Value]) -> Option<Vec<Task<'a>>> {
    let mut pieces = message.split("{}");
    let mut tasks = vec![text(pieces.next()?)];
    for (position, piece) in pieces.enumerate() {
        let number = *numbers.get(position).filter(|&&number| e.b.ty(number) == Type::I64)?;
        tasks.push(
            e.b.const_u64(number)
                .map_or(Task::Words("u".to_owned(), vec![number]), |it| text(&it.to_string())),
        );
        tasks.push(text(piece));
    }
    Some(tasks)
}

/// The message of a call of the function `path`, if it is a panic whose arguments are known.
pub(super) fn known<'a>(e: &mut Evaluator<'a, '_>, path: &str, args: &[Value]) -> Option<Vec<Task<'a>>> {
    let is_pointer = |value| mem::Space::of(&e.b, value).is_some();
    let is_number = |value| e.b.ty(value) == Type::I64;
    if !path.trim_start_matches('<').starts_with("core::")
        && !path.contains("alloc::")
        && !path.starts_with("std::")
    {
        return None;
    }
    if let Some((_, message)) = COUNTED.iter().find(|(end, _)| path.ends_with(end)) {
        return counted(e, message, args);
    }
    Some(match (name_of(path), args) {
        ("panic_fmt" | "panic_nounwind_fmt", &[template, args, ..])
            if is_pointer(template) && is_pointer(args) =>
        {
            vec![Task::Arguments([template, args])]
        }
        (
            "panic" | "panic_nounwind" | "panic_str_2015" | "expect_failed" | "begin_panic",
            &[ptr, length, ..],
        ) if is_pointer(ptr) && is_number(length) => {
            vec![string(ptr, length)]
        }
        ("panic_bounds_check", &[index, length, ..]) => {
            counted(e, "index out of bounds: the len is {} but the index is {}", &[length, index])?
        }
        ("slice_index_fail", &[start, end, length, ..])
            if [start, end, length].into_iter().all(is_number) =>
        {
            let is_start_out = e.b.cmpi(IntPredicate::Ugt, start, length);
            let is_reversed = e.b.cmpi(IntPredicate::Ugt, start, end);
            let start_out = counted(e, START_OUT, &[start, length])?;
            let end_out = counted(e, END_OUT, &[end, length])?;
            let reversed = counted(e, REVERSED, &[start, end])?;
            vec![Task::Either(is_start_out, start_out, vec![Task::Either(is_reversed, reversed, end_out)])]
        }
        ("unwrap_failed", &[ptr, length, error, vtable, ..]) if is_number(length) => {
            let formatter = formatters::usual_formatter(e);
            vec![string(ptr, length), text(": "), formatters::dynamic(e, error, vtable, formatter)?]
        }
        ("assert_failed_inner", &[kind, left, left_table, right, right_table, template, args, ..]) => {
            let formatter = formatters::usual_formatter(e);
            let left = formatters::dynamic(e, left, left_table, formatter)?;
            let right = formatters::dynamic(e, right, right_table, formatter)?;
            failed_assertion(e, kind, [left, right], [template, args])?
        }
        ("assert_failed", &[kind, left, right, template, args, ..]) => {
            let (left_type, right_type) = path.split_once("::<")?.1.strip_suffix('>')?.split_once(", ")?;
            let formatter = formatters::usual_formatter(e);
            let sides = [(left_type, left), (right_type, right)]
                .map(|(ty, value)| formatters::primitive(e, ty, "Debug", &[value], formatter));
            let [Some(left), Some(right)] = sides else { return None };
            failed_assertion(e, kind, [left, right], [template, args])?
        }
        (name, _) if CONSTANT.iter().any(|(known, _)| *known == name) && !path.contains("result::") => {
            vec![text(&describe(path))]
        }
        _ => return None,
    })
}

/// The message of `assert_eq!` or `assert_ne!`. The user's own is `arguments`, unless its template is null.
fn failed_assertion<'a>(
    e: &Evaluator,
    kind: Value,
    [left, right]: [Task<'a>; 2],
    arguments: [Value; 2],
) -> Option<Vec<Task<'a>>> {
    let operator = ["==", "!=", "matches"].get(e.b.const_u64(kind)? as usize)?;
    let mut tasks = vec![text(&format!("assertion `left {operator} right` failed"))];
    if e.b.const_u64(arguments[0]) != Some(0) {
        tasks.extend([text(": "), Task::Arguments(arguments)]);
    }
    tasks.extend([text("\n  left: "), left, text("\n right: "), right]);
    Some(tasks)
}
