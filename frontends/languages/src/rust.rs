//! Rust's runtime: the functions of `core` that start a panic, and the global allocator.

use kopt_dialects::{Build, debug, func, mem, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Loc, Op, Result, Scope, Type, Value, Values, pass};
use kopt_passes::program::demangle;

use crate::c_library::{malloc, unless_located};
use crate::raise::{Family, raise_calls, separate_failures};
use crate::rule::{Call, Rule, constant_at, ignored, rule};

/// Makes each call that starts a Rust panic an exception, of a kind such as `bounds`, `division` or
/// `overflow`, and makes allocations `mem.new`. Without debug info, a call gets the place that it passes as
/// its `core::panic::Location`.
#[pass("raise-rust", on = Module)]
pub(crate) struct RaiseRust {}

impl Pass for RaiseRust {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let is_raised = |op: Op| {
            module.is_declaration(op)
                && module.symbol_name(op).is_some_and(|name| lookup(name.as_str(cx)).is_some())
        };
        if module.functions().into_iter().any(is_raised) {
            cx.for_each_body(module, &module.functions(), |body, cx| {
                separate_failures(body, |name| lookup(name.as_str(cx)).is_some());
                locate_calls(body, cx.scope().expect("a function is in a module"));
                Ok(())
            })?;
        }
        raise_calls(module, cx, &Family { lookup: &lookup, intrinsics: None })
    }
}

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
        "__rust_alloc" => return Some(rule("ll", |c, x| allocate(c, x[0], x[1]))),
        "__rust_alloc_zeroed" => {
            return Some(rule("ll", |c, x| {
                let object = allocate(c, x[0], x[1]);
                let zero = c.int(Type::I8, 0);
                mem::Fill::build(c, object, zero, x[0], 1);
                object
            }));
        }
        "__rust_realloc" => {
            return Some(rule("plll", |c, x| {
                let object = allocate(c, x[3], x[2]);
                let kept = c.minui(x[1], x[3]);
                mem::Copy::build(c, x[0], object, kept, 1, false);
                object
            }));
        }
        "__rust_dealloc" | "__rust_no_alloc_shim_is_unstable_v2" => return Some(ignored()),
        "rust_begin_unwind" => {}
        _ if ["core::", "alloc::", "std::"]
            .iter()
            .any(|krate| path.trim_start_matches('<').starts_with(krate)) => {}
        _ => return None,
    }
    let kind = KINDS.iter().find(|(word, _)| path.contains(word)).map_or("panic", |&(_, kind)| kind);
    Some(rule("*", move |c, args| -> Option<Values> {
        // Whatever its name, a function of the standard library that does not return panics.
        c.next_op(c.op).filter(|&next| c.is::<ub::Unreachable>(next))?;
        let message = message(c, args).unwrap_or_else(|| describe(&name));
        debug::raise(c, kind, &message);
        Some(c.result_types(c.op).into_iter().map(|ty| c.poison(ty)).collect())
    }))
}

/// `mem.new` aligns to 16 bytes, so a stricter object is placed inside a larger one.
fn allocate(b: &mut Builder, size: Value, align: Value) -> Value {
    if b.const_u64(align).is_some_and(|align| align <= 16) {
        return malloc(b, size);
    }
    let slack = b.subi(align, 1);
    let slack = b.andi(slack, -16);
    let padded = b.addi(size, slack);
    let object = malloc(b, padded);
    let address = mem::ToInt::build(b, object);
    let gap = b.subi(0, address);
    let gap = b.andi(gap, slack);
    b.offset(object, gap)
}

/// What a panicking function says, where its name tells.
fn describe(name: &str) -> String {
    match name.strip_prefix("panic_const_") {
        Some(cause) => cause.replace('_', " "),
        None if name == "panic_bounds_check" => "index out of bounds".to_owned(),
        None if name.starts_with("panic") => "the kernel panicked".to_owned(),
        None => name.replace('_', " "),
    }
}

/// The text of a leading `&str`, or of `fmt::Arguments` that hold only one, with its length doubled in a pointer.
fn message(c: &Call, args: &[Value]) -> Option<String> {
    let (&[text, length, ..], module) = (args, c.scope.module) else { return None };
    let tagged = || c.def::<mem::Constant>(length).map(|length| length.address(c) / 2);
    let length = c.const_u64(length).or_else(tagged)? as usize;
    let (global, start) = constant_at(c, c.scope, text)?;
    let bytes = global.bytes(module)?.get(start..start.checked_add(length)?)?;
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
    let ((global, 0), module) = (constant_at(ir, scope, ptr)?, scope.module) else { return None };
    let (&[name], mut bytes) = (&global.pointers(module)[..], [0; SIZE]) else { return None };
    let given = global.bytes(module).filter(|_| global.size(module) == SIZE as u64 && name.at == 0)?;
    bytes[..given.len()].copy_from_slice(given);
    let [length, line, column] =
        [8, 16, 20].map(|at| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]));
    let text = module.cast::<mem::Global>(scope.symbols.get(name.target)?)?.bytes(module)?;
    let file = str::from_utf8(text.get(..length as usize)?).ok().filter(|file| file.ends_with(".rs"))?;
    Some(Loc::file(ir, file, line, column))
}
