//! Which exception a throw raises. A device never builds the object, so its type is found here, from
//! the code that would.

use kopt_dialects::{debug, func, mem, ub};
use kopt_ir::{Body, Builder, Def, Ident, Op, Point, SymbolTable, Value};
use rustc_hash::FxHashMap;

use super::constants::{Constants, Kind, literal};
use super::images::{Image, Images};
use super::{constant_behind, is_conversion, runtime_name, symbol_at};

/// How many ops, and calls among them, an object is followed back through.
const MAX_STEPS: usize = 64;
/// A helper with more blocks than this does more than to build an exception and throw it.
const MOST_HELPER_BLOCKS: usize = 4;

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

/// What is known of the exceptions of a module, by the name of each function.
pub(super) struct Thrown {
    /// That of each call of the host that throws.
    calls: FxHashMap<(Ident, Op), Exception>,
    /// The calls that only build the text of one.
    texts: FxHashMap<Ident, Vec<Op>>,
}

impl Thrown {
    pub(super) fn find(module: &Body, symbols: &SymbolTable, images: &Images) -> Self {
        let tracer = Tracer { module, symbols, images };
        let mut thrown = Self { calls: FxHashMap::default(), texts: FxHashMap::default() };
        for (name, ir) in symbols.iter().filter_map(|(name, op)| Some((name, module.body(op)?))) {
            thrown.calls.extend(ir.walk().filter_map(|op| Some(((name, op), tracer.thrown_by(ir, op)?))));
            for op in ir.walk().filter(|&op| builds_text(ir, op)) {
                thrown.texts.entry(name).or_default().push(op);
            }
        }
        thrown
    }

    pub(super) fn has_texts(&self) -> bool {
        !self.texts.is_empty()
    }

    /// Has the exceptions of the function `ir` hold a placeholder for their text.
    pub(super) fn remove_texts(&self, ir: &mut Body, constants: &Constants) {
        for &call in ir.symbol_name(ir.root()).and_then(|name| self.texts.get(&name)).into_iter().flatten() {
            let b = &mut Builder::before(ir, call);
            let placeholder = literal(b, constants.text);
            b.replace(call, &[placeholder]);
        }
    }

    /// What the call `op` of the function `ir` throws.
    pub(super) fn get(&self, ir: &Body, op: Op) -> Option<&Exception> {
        self.calls.get(&(ir.symbol_name(ir.root())?, op))
    }
}

struct Tracer<'a> {
    module: &'a Body,
    symbols: &'a SymbolTable,
    images: &'a Images,
}

impl<'a> Tracer<'a> {
    fn thrown_by(&self, ir: &'a Body, op: Op) -> Option<Exception> {
        let (callee, args) = callee(ir, op)?;
        if let Some(helper) = self.body_of(callee) {
            return never_returns(ir, op).then(|| self.thrown_with_text(ir, args, helper))?;
        }
        if never_returns(ir, op)
            && let Some(exception) = Exception::of_method(callee.as_str(ir))
        {
            return Some(exception);
        }
        let text = |at: usize| self.text_at(ir, *args.get(at)?);
        let (type_name, detail) = match runtime_name(callee.as_str(ir))? {
            "throw" | "rethrow_other" | "f_throw" => {
                let exception = args.last().and_then(|&object| self.exception(ir, object));
                return Some(exception.unwrap_or_else(|| Exception::of_type("Exception")));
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

    /// The image that `value` is loaded as a reference to.
    fn image(&self, ir: &Body, value: Value) -> Option<&'a Image> {
        self.images.held_by(self.module, self.module.cast(self.symbols.get(constant_behind(ir, value)?)?)?)
    }

    /// The first constant `String` among `values`.
    fn text_among(&self, ir: &Body, values: impl IntoIterator<Item = Value>) -> Option<String> {
        values.into_iter().find_map(|value| self.image(ir, value)?.text(self.module))
    }

    /// The exception of a call that passes a constant message to a helper which only throws, as one of `error` does.
    fn thrown_with_text(&self, ir: &Body, args: &[Value], helper: &'a Body) -> Option<Exception> {
        let detail = Some(self.text_among(ir, args.iter().copied())?);
        let is_direct = |&op: &Op| callee(helper, op).is_some_and(|(name, _)| self.body_of(name).is_none());
        let mut thrown = helper.walk().filter(is_direct).filter_map(|op| self.thrown_by(helper, op));
        let only = thrown.next()?;
        (thrown.next().is_none() && helper.blocks(helper.root_region()).count() <= MOST_HELPER_BLOCKS)
            .then_some(Exception { detail, ..only })
    }

    /// The exception that `object` is, if all the ways in which it may have been made agree on its type.
    fn exception(&self, ir: &'a Body, object: Value) -> Option<Exception> {
        let mut pending = vec![(ir, object)];
        let mut found: Option<Exception> = None;
        for _ in 0..MAX_STEPS {
            let Some((ir, object)) = pending.pop() else { break };
            let Some(made) = self.made(ir, object, &mut pending) else { continue };
            match &mut found {
                Some(found) if found.type_name != made.type_name => return None,
                Some(found) if found.detail != made.detail => found.detail = None,
                _ => found = Some(made),
            }
        }
        found
    }

    /// The exception that `object` is, if it is made here. Adds the objects that it may be instead to `pending`.
    fn made(&self, ir: &'a Body, object: Value, pending: &mut Vec<(&'a Body, Value)>) -> Option<Exception> {
        if let Some(image) = self.image(ir, object) {
            let name = self.images.type_tagged(image.tag)?.name.rsplit('.').next()?;
            let fields = image.global.pointers(self.module).into_iter();
            let detail =
                fields.filter_map(|field| self.images.all.get(&field.target)?.text(self.module)).next();
            return (name != "Nothing").then(|| Exception { detail, ..Exception::of_type(name) });
        }
        if let Some(global) = constant_behind(ir, object) {
            return Some(Exception::of_type(match runtime_name(global.as_str(ir)) {
                Some("nothing") => return None,
                Some("diverror_exception") => "DivideError",
                Some("undefref_exception") => "UndefRefError",
                Some("memory_exception") => "OutOfMemoryError",
                Some("stackovf_exception") => "StackOverflowError",
                _ => "Exception",
            }));
        }
        let Some((function, args)) = ir.defining_op(object).and_then(|op| callee(ir, op)) else {
            pending.extend(sources(ir, object).into_iter().map(|source| (ir, source)));
            return None;
        };
        // A call of a type is its constructor.
        let constructed = method_name(function.as_str(ir)).filter(|name| is_exception(name));
        let name = match self.body_of(function) {
            Some(inner) if constructed.is_none() => {
                let returns = inner.find_all::<func::Return>().into_iter();
                pending.extend(returns.filter_map(|exit| Some((inner, *exit.values(inner).first()?))));
                return None;
            }
            Some(_) => constructed?,
            None if function.as_str(ir).contains("alloc") => type_named(ir, *args.last()?)?,
            None => args.iter().take(2).find_map(|&arg| type_named(ir, arg)).or(constructed)?,
        };
        let places =
            ir.users(object).filter_map(|user| ir.cast::<mem::Offset>(user)).map(|step| step.result(ir));
        let stores = places
            .chain([object])
            .flat_map(|place| ir.users(place))
            .filter_map(|user| ir.cast::<mem::Store>(user));
        let detail = self.text_among(ir, args.iter().copied().chain(stores.map(|store| store.value(ir))));
        Some(Exception {
            detail: detail.or_else(|| self.constructed_text(ir, object, name)),
            ..Exception::of_type(name)
        })
    }

    /// The message that the block of `object` passes to the constructor of its type, whose result it boxes.
    fn constructed_text(&self, ir: &Body, object: Value, type_name: &str) -> Option<String> {
        let calls = ir.ops(ir.block_of(ir.defining_op(object)?)).filter_map(|op| callee(ir, op));
        let mut constructors = calls.filter(|(name, _)| method_name(name.as_str(ir)) == Some(type_name));
        constructors.find_map(|(_, args)| self.text_among(ir, args.iter().copied()))
    }
}

/// Whether `op` is the trap that Julia puts after a call that it knows to throw.
pub(super) fn is_trap(ir: &Body, op: Op) -> bool {
    ir.cast::<debug::Throw>(op).is_some_and(|throw| throw.kind(ir).as_str(ir) == "trap")
}

/// The values that `value` may be a copy of.
fn sources(ir: &Body, value: Value) -> Vec<Value> {
    match ir.origin(value) {
        Def::Arg(block, at) => ir.incoming(block).map(|edge| ir.edge_args(edge)[at]).collect(),
        Def::Result(op, _) if is_conversion(ir, op) => vec![ir.operands(op)[0]],
        // With full debug info, each variable has a stack slot.
        Def::Result(op, _) if let Some(load) = ir.cast::<mem::Load>(op) => {
            let stores = ir.users(load.ptr(ir)).filter_map(|user| ir.cast::<mem::Store>(user));
            stores.filter(|store| store.ptr(ir) == load.ptr(ir)).map(|store| store.value(ir)).collect()
        }
        _ => Vec::new(),
    }
}

/// The name of the method that Julia has compiled to the function `symbol`, as in `julia_string_42`.
fn method_name(symbol: &str) -> Option<&str> {
    let numbered =
        ["julia_", "japi1_", "japi3_", "j_"].iter().find_map(|prefix| symbol.strip_prefix(prefix))?;
    Some(numbered.rsplit_once('_')?.0)
}

/// The function that `op` calls, with its arguments as they are or in boxes.
fn callee(ir: &Body, op: Op) -> Option<(Ident, &[Value])> {
    match mem::named_call(ir, op)? {
        (name, [function, args @ ..]) if name.as_str(ir).starts_with("julia.call") => {
            Some((symbol_at(ir, *function)?, args))
        }
        direct => Some(direct),
    }
}

fn is_exception(type_name: &str) -> bool {
    type_name.ends_with("Error") || type_name.ends_with("Exception")
}

fn never_returns(ir: &Body, call: Op) -> bool {
    ir.next_op(call).is_some_and(|next| ir.is::<ub::Unreachable>(next) || is_trap(ir, next))
}

/// Whether `op` is a call that joins a string for nothing but an exception. The exception may be returned, and thrown
/// by another function.
fn builds_text(ir: &Body, op: Op) -> bool {
    let method = |op| method_name(callee(ir, op)?.0.as_str(ir));
    let is_for_exception = |user| match ir.cast::<mem::Store>(user) {
        Some(store) => {
            let allocation =
                ir.defining_op(mem::base_and_offset(ir, store.ptr(ir)).0).and_then(|op| callee(ir, op));
            matches!(allocation, Some((_, &[_, _, tag])) if type_named(ir, tag).is_some_and(is_exception))
        }
        None => method(user).is_some_and(is_exception),
    };
    matches!(method(op), Some("string" | "_string" | "print_to_string"))
        && ir.result_types(op)[..] == [mem::Space::Generic.ptr(ir)]
        && ir.is_used(ir.result(op))
        && ir.users(ir.result(op)).all(is_for_exception)
}

fn type_named(ir: &Body, tag: Value) -> Option<&str> {
    let Kind::Type(path) = Kind::of(constant_behind(ir, tag)?.as_str(ir)) else { return None };
    path.rsplit('.').next()
}
