//! The calls of Julia's intrinsics and of its runtime: each is replaced, removed or explained.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, atomic, debug, func};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Block, Body, Builder, Def, Ident, Op, Scope, Type, Value, Values};

use super::constants::{Constants, literal};
use super::exceptions::{Exception, is_trap};
use super::objects::SmallTag;
use super::refusals::Refusal;
use super::{Program, builtins, memories, objects, runtime_name, symbol_at, task};
use crate::call::Needs;
use crate::{Call, c_library, raise};

/// The words before the roots in a frame of the collector.
const FRAME_HEADER: i64 = 2;

/// Whether the function `op` takes a callee, an array of boxed arguments and its length.
pub(super) fn has_boxed_convention(module: &Body, op: Op) -> bool {
    let signature = module.signature(op);
    let reference = Space::Generic.ptr(module);
    *signature.inputs == [reference, reference, Type::I32] && *signature.results == [reference]
}

impl Program {
    /// Replaces `op` if it calls into Julia.
    pub(super) fn raise_call(&self, b: &mut Builder, op: Op, scope: &Scope) -> bool {
        if let Some(exception) = self.thrown.get(b, op) {
            exception.raise_at(b, op);
            return true;
        }
        let Some((name, args)) = self.callee_of(b, op) else { return false };
        if name == "julia.safepoint" {
            task::erase_fences_around(b, op);
        } else if call_c_library(b, op, &name, &args, scope) {
            return true;
        }
        let Some(results) =
            replacement(b, &name, &args, op, &self.constants).or_else(|| self.boxed_call(b, &name, &args))
        else {
            let is_indirect = matches!(&*name, "julia.call" | "julia.call2");
            let inner = match args.first() {
                Some(&function) if is_indirect => symbol_at(b, function),
                _ => None,
            };
            let name = inner.map_or(name, |inner| inner.as_str(b).to_owned());
            let inputs = &args[usize::from(inner.is_some())..];
            explain_trap_after(b, op);
            Refusal::of_call(b, &name, inputs, &self.constants).replace(b, op, inputs);
            return true;
        };
        b.replace(op, &results);
        true
    }

    /// The name of the intrinsic or host function that `op` calls, and the arguments.
    fn callee_of(&self, ir: &Body, op: Op) -> Option<(String, Values)> {
        if let Some((callee, args)) = mem::named_call(ir, op) {
            let name = callee.as_str(ir);
            let is_julias =
                name.starts_with("julia.") || name.starts_with("llvm.julia.") || runtime_name(name).is_some();
            return (is_julias && !self.defined.contains(&callee) && !task::is_source(name))
                .then(|| (name.to_owned(), args.into()));
        }
        // A `ccall` goes through a global that is filled at its first use.
        let call = ir.cast::<mem::CallIndirect>(op)?;
        let callee = call.callee(ir);
        let load: mem::Load = match ir.origin(callee) {
            Def::Arg(block, at) => ir.incoming(block).find_map(|edge| ir.def(ir.edge_args(edge)[at]))?,
            _ => ir.def(callee)?,
        };
        let name = foreign_name(symbol_at(ir, load.ptr(ir))?.as_str(ir))?;
        Some((name.to_owned(), call.args(ir).into()))
    }

    /// `julia.call(f, callee, args...)` of a function of the module.
    fn boxed_call(&self, b: &mut Builder, name: &str, args: &[Value]) -> Option<Values> {
        let ("julia.call", &[function, callee, ref rest @ ..]) = (name, args) else { return None };
        let function: Ident =
            symbol_at(b, function).filter(|function| self.boxed_convention.contains(function))?;
        let reference = Space::Generic.ptr(b);
        if args[1..].iter().any(|&arg| b.ty(arg) != reference) {
            return None;
        }
        let array = stack_words(b, rest.len().max(1) as u64);
        for (at, &arg) in rest.iter().enumerate() {
            let place = b.offset(array, 8 * at as i64);
            b.store(arg, place, 8);
        }
        let count = b.int(Type::I32, rest.len() as i64);
        Some(func::Call::create(b, function, &[callee, array, count], &[reference]).results(b).to_vec())
    }
}

/// What the address of a function of the host is here. Nothing calls it, and it is not null.
const FOUND: u64 = 16;

/// The function whose address `global` holds for a `ccall`: it is `jlplt_<name>_<number>_got` or `ccall_<name>_<number>`.
fn foreign_name(global: &str) -> Option<&str> {
    let numbered =
        global.strip_prefix("ccall_").or_else(|| global.strip_prefix("jlplt_")?.strip_suffix("_got"))?;
    Some(numbered.rsplit_once('_')?.0)
}

/// Removes the search for a function that a `ccall` makes at its first use.
pub(super) fn remove_lookups(ir: &mut Body) {
    let is_cache =
        |ir: &Body, ptr| symbol_at(ir, ptr).is_some_and(|global| foreign_name(global.as_str(ir)).is_some());
    for op in ir.all_ops() {
        let b = &mut Builder::before(ir, op);
        if b.cast(op).is_some_and(|load: mem::Load| {
            is_cache(b, load.ptr(b)) && Space::of(b, load.result(b)) == Some(Space::Generic)
        }) {
            let found = literal(b, FOUND);
            b.replace(op, &[found]);
        } else if b.cast(op).is_some_and(|store: atomic::Store| is_cache(b, store.ptr(b))) {
            b.erase(op);
        }
    }
}

/// Applies the rule for the function `name` of C's library to the `ccall` `op`.
fn call_c_library(b: &mut Builder, op: Op, name: &str, args: &Values, scope: &Scope) -> bool {
    let Some(rule) = c_library::lookup(name) else { return false };
    let mut needs = Needs::default();
    let mut call = Call::new(b, op, scope, None, &mut needs);
    call.args.clone_from(args);
    raise::replace(call, &rule)
}

/// Whether the handler of the `try` that `enter` starts only throws the exception again, as it does for Base's
/// `try ... finally unlock(io) end`.
fn only_rethrows(ir: &Body, enter: Op) -> bool {
    /// The blocks of a handler that are looked at.
    const MOST_BLOCKS: usize = 8;
    let is_rethrow = |op| {
        let callee = mem::named_call(ir, op).map(|(callee, _)| callee.as_str(ir));
        callee.is_some_and(|name| name.contains("_rethrow"))
    };
    let &[_, handler] = ir.successors(ir.block_of(enter)) else { return false };
    let next = |&block: &Block| match *ir.successors(block) {
        [next] => Some(next),
        _ => None,
    };
    let last = std::iter::successors(Some(handler), next).take(MOST_BLOCKS).last().unwrap_or(handler);
    ir.successors(last).is_empty()
        && ir.ops(last).take_while(|&op| !ir.is::<debug::Throw>(op)).any(is_rethrow)
}

/// A generic pointer to `count` words of stack.
fn stack_words(b: &mut Builder, count: u64) -> Value {
    let start = b.start_of(b.entry().expect("a function's body"));
    let slot = mem::Alloca::build(&mut b.at(start), 8 * count, 8);
    b.cast_ptr(slot, Space::Generic)
}

/// Gives the trap after a call that always throws a message of its own.
fn explain_trap_after(b: &mut Builder, call: Op) {
    if let Some(trap) = b.next_op(call).filter(|&next| is_trap(b, next)) {
        let detail = Some("a call that always throws, as one does for which no method matches".to_owned());
        Exception { detail, ..Exception::of_type("Exception") }.raise_at(b, trap);
    }
}

/// The results of the call `op` of `symbol`, if a device can do without it. A call whose types are
/// not those that Julia gives it is none of these.
fn replacement(
    b: &mut Builder,
    symbol: &str,
    args: &[Value],
    op: Op,
    constants: &Constants,
) -> Option<Values> {
    let name = runtime_name(symbol).unwrap_or(symbol);
    let results = b.result_types(op);
    let is_reference = |value: Value| Space::of(b, value) == Some(Space::Generic);
    let is_int = |value: Value| b.ty(value).is_int();
    let is_tag = |value: Value| is_reference(value) || b.ty(value).is_int();
    let for_collector = [
        "julia.write_barrier",
        "julia.write_barrier_binding",
        "julia.queue_gc_root",
        "julia.push_gc_frame",
        "julia.pop_gc_frame",
        "julia.safepoint",
        "julia.gcroot_flush",
        "julia.loopinfo_marker",
        "julia.ivdep",
        "gc_queue_root",
        "gc_queue_multiroot",
        "gc_safepoint",
    ];
    let is_number = |value: Value| b.ty(value) == Type::I64;
    let is_unused = b.results(op).iter().all(|result| !b.is_used(result));
    match (name, args, &*results) {
        // Nothing looks at the tuple of variable arguments once its elements are taken from their array.
        ("f_tuple", _, &[ty]) if is_unused => return Some(smallvec![b.poison(ty)]),
        // Base asks for these only past ASCII, so `parse` and `strip` run on most text.
        (_, _, &[ty]) if name.starts_with("utf8proc_") => {
            debug::raise(
                b,
                "host-runtime",
                "the properties of this character are in tables that only the host has",
            );
            return Some(smallvec![b.zero(ty)]);
        }
        ("excstack_state", _, &[ty]) => return Some(smallvec![b.zero(ty)]),
        ("julia.except_enter", _, _) if only_rethrows(b, op) => {
            return Some(results.iter().map(|&ty| b.zero(ty)).collect());
        }
        ("genericmemory_copyto", &[to, to_place, from, from_place, count], [])
            if args[..4].iter().copied().all(is_reference) && is_number(count) =>
        {
            memories::copy(b, [to, to_place], [from, from_place], count);
            return Some(Values::new());
        }
        ("subtype", &[ty, bound], [Type::I32]) if is_reference(ty) => {
            let is_subtype = builtins::is_subtype(b, ty, bound, constants)?;
            return Some(smallvec![b.zext(is_subtype, Type::I32)]);
        }
        ("egal__unboxed", &[x, y, tag], [Type::I32])
            if is_reference(x) && is_reference(y) && b.const_u64(tag) == Some(SmallTag::String.value()) =>
        {
            let is_same = memories::are_same_text(b, [x, y]);
            return Some(smallvec![b.zext(is_same, Type::I32)]);
        }
        ("object_id", &[object], [Type::I64]) => {
            return Some(smallvec![builtins::identity(b, object, constants)?]);
        }
        _ => {}
    }
    if results.is_empty() {
        // A `try` is refused where it starts, and not again at each of its ends.
        let ends_try = name.starts_with("pop_handler") || name == "restore_excstack";
        return (for_collector.contains(&name) || name.starts_with("llvm.julia.gc_preserve_") || ends_try)
            .then(Values::new);
    }
    if *results == [Type::I1] && name.starts_with("julia.cpu.have_fma") {
        return Some(smallvec![b.bool(true)]);
    }
    if *results != [Space::Generic.ptr(b)] {
        return None;
    }
    Some(smallvec![match (name, args) {
        ("julia.gc_loaded", &[_, object]) if is_reference(object) => object,
        ("julia.pointer_from_objref", &[object]) if is_reference(object) =>
            builtins::pointer_to(b, op, object, constants),
        ("load_and_lookup" | "lazy_load_and_lookup", _) => literal(b, FOUND),
        ("have_fma", _) => {
            let yes = b.int(Type::I8, 1);
            objects::boxed(b, SmallTag::Bool.value(), yes)
        }
        ("get_nth_field_checked", &[object, index]) if is_reference(object) && is_number(index) =>
            builtins::field(b, object, index, constants)?,
        ("alloc_string", &[length]) if is_number(length) => memories::string(b, length, None),
        ("pchar_to_string", &[from, length]) if is_reference(from) && is_number(length) =>
            memories::string(b, length, Some(from)),
        ("cstr_to_string", &[from]) if is_reference(from) => {
            let length = c_library::length(b, from);
            memories::string(b, length, Some(from))
        }
        ("genericmemory_to_string", &[memory, length]) if is_reference(memory) && is_number(length) =>
            memories::string_of(b, memory, length),
        ("string_to_genericmemory", &[string]) if is_reference(string) =>
            memories::bytes_of(b, string, constants.images.type_named("Core.Memory{UInt8}")?.tag),
        ("genericmemory_copy_slice", &[memory, place, count])
            if is_reference(memory) && is_reference(place) && is_number(count) =>
            memories::slice(b, memory, place, count),
        ("julia.typeof", &[object]) if is_reference(object) => objects::type_of(b, object, constants),
        ("julia.gc_alloc_obj" | "julia.gc_alloc_bytes" | "gc_alloc_typed", &[_, size, tag])
            if is_int(size) && is_tag(tag) =>
        {
            objects::allocate(b, size, Some(tag))
        }
        // These leave the tag to the code that follows. All but the first count it in the size.
        ("julia.gc_alloc_bytes", &[_, size])
        | ("gc_small_alloc" | "gc_pool_alloc" | "gc_pool_alloc_instrumented", &[_, _, size, ..])
        | ("gc_big_alloc" | "gc_big_alloc_instrumented", &[_, size, ..])
            if is_int(size) =>
            objects::allocate(b, size, None),
        ("alloc_genericmemory_unchecked", &[_, bytes, tag]) if b.ty(bytes) == Type::I64 && is_tag(tag) =>
            memories::allocate(b, bytes, tag),
        ("julia.new_gc_frame", &[roots]) => {
            let words = b.const_u64(roots).filter(|&roots| roots < 1 << 24)? + FRAME_HEADER as u64;
            let frame = stack_words(b, words);
            let zero = b.int(Type::I8, 0);
            let size = b.int(Type::I64, 8 * words as i64);
            mem::Fill::build(b, frame, zero, size, 8);
            frame
        }
        ("julia.get_gc_frame_slot", &[frame, root]) if is_reference(frame) => {
            let root = b.const_i64(root).filter(|root| (0..1 << 24).contains(root))?;
            b.offset(frame, 8 * (root + FRAME_HEADER))
        }
        (_, &[value]) if b.ty(value).scalar_width().is_some_and(|width| width <= 64) => {
            objects::boxed(b, objects::box_tag(name.strip_prefix("box_")?, constants)?, value)
        }
        _ => return None,
    }])
}
