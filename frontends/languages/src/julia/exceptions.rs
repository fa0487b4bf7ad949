//! Which exception a throw raises. A device never builds the object, so its type is found here, from
//! the code that would.

use kopt_dialects::{debug, func, mem, ub};
use kopt_ir::{Body, Builder, Def, Ident, Op, Point, SymbolTable, Value};
use rustc_hash::FxHashMap;

use super::constants::Kind;
use super::{runtime_name, symbol_at};

/// How many ops, and calls among them, an object is followed back through.
const MAX_STEPS: usize = 64;

/// The name of an exception's type, and what else is known about it.
#[derive(Clone)]
pub(super) struct Exception {
    pub type_name: String,
    pub detail: Option<String>,
}

impl Exception {
    pub(super) fn of_type(name: &str) -> Self {
        Self { type_name: name.to_owned(), detail: None }
    }

    /// What the method `symbol` throws, which the module does not define. Base names its helpers for their
    /// exceptions, as in `j_throw_boundserror_42`.
    fn of_method(symbol: &str) -> Option<Self> {
        let (method, _number) = symbol.strip_prefix("j_")?.rsplit_once('_')?;
        let is_named = |name: &&str| method.contains(&name.replace("Error", "Err").to_lowercase());
        let type_name =
            ["BoundsError", "DomainError", "InexactError", "OverflowError"].into_iter().find(is_named);
        Some(Self {
            detail: Some(format!("thrown by `{method}`")),
            ..Self::of_type(type_name.unwrap_or("Exception"))
        })
    }

    /// `DomainError` is of the kind `domain`, and `MyOwnError` of the kind `my-own`.
    fn kind(&self) -> String {
        let stem = match &*self.type_name {
            "DivideError" => "Division",
            "UndefVarError" | "UndefRefError" => "Undefined",
            name => ["Error", "Exception"]
                .iter()
                .find_map(|suffix| name.strip_suffix(suffix))
                .filter(|stem| !stem.is_empty())
                .unwrap_or(name),
        };
        let words = stem.char_indices().flat_map(|(at, letter)| {
            (at > 0 && letter.is_uppercase()).then_some('-').into_iter().chain(letter.to_lowercase())
        });
        words.collect()
    }

    /// Ends the block with this exception where `op` stands. What followed becomes unreachable.
    pub(super) fn raise_at(&self, b: &mut Builder, op: Op) {
        let message = self
            .detail
            .as_ref()
            .map_or(self.type_name.clone(), |detail| format!("{}: {detail}", self.type_name));
        let block = b.block_of(op);
        let kind = b.ident(&self.kind());
        let message = b.ident(&message);
        b.split_block(Point::Before(op));
        debug::Throw::build(&mut b.at(Point::End(block)), kind, message);
    }
}

/// The exception of each call of the host that throws, by its function's name.
pub(super) struct Thrown(FxHashMap<(Ident, Op), Exception>);

impl Thrown {
    pub(super) fn find(module: &Body, symbols: &SymbolTable) -> Self {
        let tracer = Tracer { module, symbols };
        let mut thrown = FxHashMap::default();
        for (name, ir) in symbols.iter().filter_map(|(name, op)| Some((name, module.body(op)?))) {
            thrown.extend(ir.walk().filter_map(|op| Some(((name, op), tracer.thrown_by(ir, op)?))));
        }
        Self(thrown)
    }

    /// What the call `op` of the function `ir` throws.
    pub(super) fn get(&self, ir: &Body, op: Op) -> Option<&Exception> {
        self.0.get(&(ir.symbol_name(ir.root())?, op))
    }
}

struct Tracer<'a> {
    module: &'a Body,
    symbols: &'a SymbolTable,
}

impl<'a> Tracer<'a> {
    fn thrown_by(&self, ir: &'a Body, op: Op) -> Option<Exception> {
        let (mut callee, args) = mem::named_call(ir, op)?;
        if callee.as_str(ir) == "julia.call" {
            callee = symbol_at(ir, *args.first()?)?;
        }
        if self.body_of(callee).is_some() {
            return None;
        }
        let never_returns =
            ir.next_op(op).is_some_and(|next| ir.is::<ub::Unreachable>(next) || is_trap(ir, next));
        if never_returns && let Some(exception) = Exception::of_method(callee.as_str(ir)) {
            return Some(exception);
        }
        let text = |at: usize| self.text_at(ir, *args.get(at)?);
        let (type_name, detail) = match runtime_name(callee.as_str(ir))? {
            "throw" | "rethrow_other" | "f_throw" => {
                (args.last().and_then(|&object| self.type_of(ir, object)).unwrap_or("Exception"), None)
            }
            "rethrow" => ("Exception", None),
            "error" | "errorf" => ("ErrorException", text(0)),
            "argument_error" => ("ArgumentError", text(0)),
            "atomic_error" => ("ConcurrencyViolationError", text(0)),
            "type_error" | "type_error_rt" => ("TypeError", text(0).map(|context| format!("in {context}"))),
            "undefined_var_error" => {
                let name = args
                    .first()
                    .and_then(|&name| constant_behind(ir, name))
                    .map(|name| Kind::of(name.as_str(ir)));
                (
                    "UndefVarError",
                    if let Some(Kind::Symbol(name)) = name {
                        Some(format!("`{name}` is not defined"))
                    } else {
                        None
                    },
                )
            }
            "has_no_field_error" => ("FieldError", None),
            "throw_out_of_memory_error" => ("OutOfMemoryError", None),
            "too_few_args" | "too_many_args" => ("ArgumentError", None),
            "f_throw_methoderror" | "method_error" => ("MethodError", None),
            name if name.starts_with("bounds_error") => ("BoundsError", None),
            _ => return None,
        };
        Some(Exception { detail, ..Exception::of_type(type_name) })
    }

    fn body_of(&self, name: Ident) -> Option<&'a Body> {
        self.module.body(self.symbols.get(name)?).filter(|body| body.entry().is_some())
    }

    /// The C string that `ptr` is the address of.
    fn text_at(&self, ir: &Body, ptr: Value) -> Option<String> {
        let bytes =
            self.module.cast::<mem::Global>(self.symbols.get(symbol_at(ir, ptr)?)?)?.bytes(self.module)?;
        Some(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next()?).into_owned())
    }

    /// The name of the type of `object`, without its module.
    fn type_of(&self, mut ir: &'a Body, mut object: Value) -> Option<&'a str> {
        for _ in 0..MAX_STEPS {
            if let Some(global) = constant_behind(ir, object) {
                return match runtime_name(global.as_str(ir))? {
                    "diverror_exception" => Some("DivideError"),
                    "undefref_exception" => Some("UndefRefError"),
                    "memory_exception" => Some("OutOfMemoryError"),
                    "stackovf_exception" => Some("StackOverflowError"),
                    _ => None,
                };
            }
            let Some((callee, args)) = ir.defining_op(object).and_then(|op| mem::named_call(ir, op)) else {
                object = source_of(ir, object)?;
                continue;
            };
            // A call of a type is its constructor.
            let (ty, function) = match callee.as_str(ir) {
                "julia.call" | "julia.call2" => (
                    args.iter().skip(1).take(2).find_map(|&arg| type_named(ir, arg)),
                    symbol_at(ir, *args.first()?)?,
                ),
                _ if self.body_of(callee).is_none() => {
                    (args.iter().rev().find_map(|&arg| type_named(ir, arg)), callee)
                }
                _ => (None, callee),
            };
            let Some(inner) = self.body_of(function) else { return ty };
            (ir, object) = (inner, *inner.find_all::<func::Return>().first()?.values(inner).first()?);
        }
        None
    }
}

/// Whether `op` is the trap that Julia puts after a call that it knows to throw.
pub(super) fn is_trap(ir: &Body, op: Op) -> bool {
    ir.cast::<debug::Throw>(op).is_some_and(|throw| throw.kind(ir).as_str(ir) == "trap")
}

/// The value that `value` is a copy of, or one of those that it may be.
fn source_of(ir: &Body, value: Value) -> Option<Value> {
    match ir.origin(value) {
        Def::Arg(block, at) => Some(ir.edge_args(ir.incoming(block).next()?)[at]),
        Def::Result(op, _)
            if ir.is::<mem::Cast>(op) || ir.is::<mem::ToInt>(op) || ir.is::<mem::FromInt>(op) =>
        {
            Some(ir.operands(op)[0])
        }
        Def::Result(op, _) => {
            // With full debug info, each variable has a stack slot.
            let slot = ir.cast::<mem::Load>(op)?.ptr(ir);
            let stores = ir
                .users(slot)
                .filter_map(|user| ir.cast::<mem::Store>(user))
                .filter(|store| store.ptr(ir) == slot);
            stores.map(|store| store.value(ir)).find(|&stored| ir.constant(stored).is_none())
        }
        _ => None,
    }
}

/// The global that `value` was loaded from.
fn constant_behind(ir: &Body, mut value: Value) -> Option<Ident> {
    for _ in 0..MAX_STEPS {
        match ir.def::<mem::Load>(value) {
            Some(load) => return symbol_at(ir, load.ptr(ir)),
            None => value = ir.defining_op(value).and_then(|_| source_of(ir, value))?,
        }
    }
    None
}

fn type_named(ir: &Body, tag: Value) -> Option<&str> {
    let Kind::Type(path) = Kind::of(constant_behind(ir, tag)?.as_str(ir)) else { return None };
    path.rsplit('.').next()
}
