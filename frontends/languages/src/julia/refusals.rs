//! Why a device cannot do what a call of Julia's runtime asks for, in the words of the program that led to it.

use kopt_dialects::debug;
use kopt_ir::{Body, Builder, Loc, Op, Value};

use super::constants::Constants;
use super::runtime_name;

const STABLE: &str = "make the types of all values inferable from those of the kernel's arguments; `@code_warntype` shows where they are not";

/// Why a device cannot do something.
pub(super) struct Refusal {
    pub cause: &'static str,
    pub message: String,
    pub help: &'static str,
}

impl Refusal {
    /// Puts a `debug.unsupported` that takes `inputs` in the place of `op`.
    pub(super) fn replace(self, b: &mut Builder, op: Op, inputs: &[Value]) {
        let [cause, message, help] = [self.cause, &self.message, self.help].map(|text| b.ident(text));
        if b.loc == Loc::UNKNOWN {
            b.loc = b.loc(b.root());
        }
        let types = b.result_types(op);
        let refusal = debug::Unsupported::create(b, cause, message, inputs, &types);
        refusal.set_help(b, Some(help));
        let results = refusal.results(b).to_vec();
        b.replace(op, &results);
    }

    pub(super) fn of_symbol() -> Self {
        Self {
            cause: "host-address",
            message:
                "the kernel accesses host memory: the contents of a symbol, such as its hash or its name"
                    .to_owned(),
            help: "compare the symbol with `===`, or have the front end hand over its constant objects, as Kopt.jl does",
        }
    }

    pub(super) fn of_tuple_length() -> Self {
        Self {
            cause: "dynamic-type",
            message: "a tuple of arrays or other objects is indexed at run time, and only its type tells its length".to_owned(),
            help: "use `map` or `foreach` on it, or have the front end hand over its types, as Kopt.jl does",
        }
    }

    pub(super) fn of_type_contents() -> Self {
        Self {
            cause: "dynamic-type",
            message: "this looks into a type that is known only at run time".to_owned(),
            help: STABLE,
        }
    }

    /// For a call of the host's function `symbol`.
    pub(super) fn of_call(ir: &Body, symbol: &str, args: &[Value], constants: &Constants) -> Self {
        let variable = |what| constants.variable_refusal(ir, args.first().copied(), what);
        let Some(name) = runtime_name(symbol).or(symbol.strip_prefix("julia.")) else {
            return Self {
                cause: "host-runtime",
                message: format!("`{symbol}` is a function of the host, which a device cannot call"),
                help: "avoid the code that calls it, or give a device version of that with `--overlay`",
            };
        };
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let (cause, message, help) = match name {
            "apply_generic" | "invoke" | "f_invoke" | "f_invokelatest" | "f__call_latest" => (
                "dynamic-dispatch",
                "dynamic dispatch: which method this calls is known only at run time",
                STABLE,
            ),
            "f__apply_iterate" => (
                "dynamic-dispatch",
                "a collection whose length is known only at run time is splatted, which needs dynamic dispatch",
                "splat a tuple, or pass the collection itself",
            ),
            "f_apply_type" => (
                "dynamic-type",
                "a type is made from values at run time, so calls on it need dynamic dispatch",
                STABLE,
            ),
            "subtype" | "isa" | "f_isa" | "f_issubtype" | "f_typeassert" | "typeassert" => {
                ("dynamic-type", "a dynamic test against an abstract type needs the host", STABLE)
            }
            "f_getglobal" | "get_globalref_value" | "reresolve_binding_value_seqcst" => {
                return variable("undefined or not constant");
            }
            _ if name.starts_with("get_binding") => return variable("undefined or not constant"),
            "checked_assignment" | "f_setglobal" | "check_binding_currently_writable" => {
                return variable("assigned to");
            }
            _ if name.starts_with("get_nth_field") => (
                "dynamic-type",
                "a tuple whose elements differ in type is indexed at run time, as a loop over it does",
                "use `map` or `foreach` on it, `promote` its elements, or have the front end hand over its types, as Kopt.jl does",
            ),
            "f_getfield" | "f_setfield" | "f_isdefined" | "f_nfields" | "f_fieldtype" => (
                "dynamic-type",
                "this uses a field whose name, or whose object's type, is known only at run time",
                STABLE,
            ),
            "f_tuple" => (
                "dynamic-type",
                "this makes a tuple of values whose types are known only at run time",
                STABLE,
            ),
            _ if name.starts_with("new_struct") => {
                ("dynamic-type", "this makes an object whose type is known only at run time", STABLE)
            }
            _ if has(&["egal", "object_id", "eqtable", "idset"]) => (
                "dynamic-type",
                "`===`, `objectid` or the default `hash` is applied to an object whose layout only the host knows",
                "define `==` and `hash` for its type",
            ),
            _ if has(&["finalizer"]) => (
                "finalizer",
                "a finalizer is registered, but a device has no garbage collector to run it",
                "call the clean-up code directly",
            ),
            _ if has(&["string"]) => (
                "host-runtime",
                "this builds a `String` in a way that needs the host",
                "keep text out of the kernel, or have the front end hand over its constant objects, as Kopt.jl does",
            ),
            _ if has(&["genericmemory", "array", "memoryref", "memorynew"]) => (
                "host-runtime",
                "this uses an array whose element type is known only at run time, or wraps a pointer in one",
                STABLE,
            ),
            _ if has(&["symbol"]) => (
                "host-runtime",
                "a `Symbol` is made at run time, but only the host has the table of symbols",
                "choose among constant symbols",
            ),
            "enter_handler" | "except_enter" => (
                "catch",
                "`try` needs the host's runtime: a kernel cannot catch an exception",
                "test for the condition instead",
            ),
            _ if has(&["task", "thread", "lock"]) => (
                "host-runtime",
                "this uses tasks or locks, which only the host has",
                "use the work-items of the launch, and atomics",
            ),
            _ if name.starts_with("f_") => {
                ("dynamic-type", "this works on values whose types are known only at run time", STABLE)
            }
            _ => (
                "host-runtime",
                "this needs Julia's runtime, which a device does not have",
                "avoid the innermost function below, or give a device version of it with `--overlay`",
            ),
        };
        Self { cause, message: message.to_owned(), help }
    }
}
