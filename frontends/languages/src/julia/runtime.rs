//! The calls of Julia's intrinsics and of its runtime: each is replaced, removed or explained.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, func};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Body, Builder, Ident, Op, Type, Value, Values};

use super::constants::Constants;
use super::exceptions::{Exception, is_trap};
use super::{Program, Refusal, objects, runtime_name, symbol_at, task};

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
    pub(super) fn raise_call(&self, b: &mut Builder, op: Op) -> bool {
        if let Some(exception) = self.thrown.get(b, op) {
            exception.raise_at(b, op);
            return true;
        }
        let Some((name, args)) = self.callee_of(b, op) else { return false };
        if name == "julia.safepoint" {
            task::erase_fences_around(b, op);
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
            self.refusal(b, &name, inputs).replace(b, op, inputs);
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
        // A `ccall` goes through a global that is filled at its first use: `jlplt_<name>_<number>_got`.
        let call = ir.cast::<mem::CallIndirect>(op)?;
        let global = symbol_at(ir, ir.def::<mem::Load>(call.callee(ir))?.ptr(ir))?.as_str(ir);
        let (name, _) = global.strip_prefix("jlplt_")?.strip_suffix("_got")?.rsplit_once('_')?;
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

    fn refusal(&self, ir: &Body, symbol: &str, args: &[Value]) -> Refusal {
        const STABLE: &str = "make the types of all values inferable from those of the kernel's arguments; `@code_warntype` shows where they are not";
        const NO_ARRAYS: &str = "use a `Tuple`, or an array that is passed to the kernel";
        let name = runtime_name(symbol).unwrap_or(symbol);
        let variable = |what| self.constants.variable_refusal(ir, args.first().copied(), what);
        let (cause, message, help) = match name {
            "apply_generic" | "invoke" | "f_invoke" | "f_invokelatest" | "f__call_latest"
            | "f__apply_iterate" => (
                "dynamic-dispatch",
                "dynamic dispatch: which method this calls is known only at run time".to_owned(),
                STABLE,
            ),
            "f_apply_type" => (
                "dynamic-type",
                "a type is made from values at run time, so calls on it need dynamic dispatch".to_owned(),
                STABLE,
            ),
            "subtype" | "isa" | "f_isa" | "f_issubtype" | "f_typeassert" | "typeassert" => {
                ("dynamic-type", "a dynamic test against an abstract type needs the host".to_owned(), STABLE)
            }
            "f_getglobal" | "get_globalref_value" | "reresolve_binding_value_seqcst" => {
                return variable("undefined or not constant");
            }
            _ if name.starts_with("get_binding") => return variable("undefined or not constant"),
            "checked_assignment" | "f_setglobal" | "check_binding_currently_writable" => {
                return variable("assigned to");
            }
            _ if name.contains("finalizer") => (
                "finalizer",
                "a finalizer is registered, but a device has no garbage collector to run it".to_owned(),
                "call the clean-up code directly",
            ),
            _ if ["genericmemory", "array", "memoryref", "memorynew"]
                .iter()
                .any(|word| name.contains(word)) =>
            {
                (
                    "host-runtime",
                    format!("an `Array` or `Memory` is made or resized by the host's runtime (`{symbol}`)"),
                    NO_ARRAYS,
                )
            }
            _ if name.contains("string") => (
                "host-runtime",
                format!("a `String` is made by the host's runtime (`{symbol}`)"),
                "keep text out of the kernel, except in exceptions",
            ),
            "enter_handler" | "excstack_state" | "julia.except_enter" => (
                "catch",
                "`try` needs the host's runtime: a kernel cannot catch an exception".to_owned(),
                "test for the condition instead",
            ),
            _ if name.starts_with("f_")
                || name.starts_with("new_struct")
                || name.starts_with("get_nth_field") =>
            {
                let builtin = name.strip_prefix("f_").unwrap_or(name);
                (
                    "dynamic-type",
                    format!(
                        "`{builtin}` works on values of dynamic type here, which needs the host's runtime"
                    ),
                    STABLE,
                )
            }
            _ => (
                "host-runtime",
                format!("`{symbol}` is a function of the host, which a device cannot call"),
                "avoid the code that calls it, or give a device version of that with `--overlay`",
            ),
        };
        Refusal { cause, message, help }
    }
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
        ("julia.pointer_from_objref", &[object]) | ("julia.gc_loaded", &[_, object])
            if is_reference(object) =>
            object,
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
            objects::memory(b, bytes, tag),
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
            objects::boxed(b, objects::box_tag(name.strip_prefix("box_")?)?, value)
        }
        _ => return None,
    }])
}
