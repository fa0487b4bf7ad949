//! The objects of the host that a module mentions: types, symbols, bindings and others.
//!
//! Julia loads the address of each from a global. Here each gets a literal in a range for its kind,
//! so that code can compare it, store it and ask for its type without the host's memory. A symbol keeps the address
//! that the module gives for it, which is how the host passes one.

use kopt_dialects::Build;
use kopt_dialects::mem::host_objects::{self, END, FIRST_WITH_CONTENTS, SPACING};
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Builder, Code, Diagnostic, Ident, Op, Result, Type, Value};
use kopt_llvm_import::julia::CONSTANT;
use rustc_hash::FxHashMap;

use super::objects::{self, HEADER, SmallTag};
use super::{Refusal, runtime_name};

/// Julia's own small tags lie below.
const FIRST_TYPE: u64 = 1024;
/// The types that the runtime gives to objects although a module may not mention them.
const BUILT_IN_TYPES: [&str; 4] = ["Core.Nothing", "Core.Float16", "Core.Float32", "Core.Float64"];
pub(super) const NOTHING: u64 = FIRST_SYMBOL - SPACING;
pub(super) const FIRST_SYMBOL: u64 = FIRST_WITH_CONTENTS / 2;

/// What the name of a global says about the object whose address it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    Type(&'a str),
    Symbol(&'a str),
    Binding(&'a str),
    Other,
}

impl<'a> Kind<'a> {
    /// Reads a name such as `+Core.Tuple#12`.
    pub(super) fn of(symbol: &'a str) -> Self {
        let name = symbol.rsplit_once('#').map_or(symbol, |(name, _)| name);
        let read = |prefix, kind: fn(&'a str) -> Self| name.strip_prefix(prefix).map(kind);
        read("+", Self::Type)
            .or(read("jl_sym#", Self::Symbol))
            .or(read("*", Self::Binding))
            .unwrap_or(Self::Other)
    }
}

/// The tag of one of the [`BUILT_IN_TYPES`].
pub(super) fn built_in_tag(name: &str) -> Option<u64> {
    BUILT_IN_TYPES.iter().position(|&known| known == name).map(|index| FIRST_TYPE + index as u64 * SPACING)
}

/// What a load from a global gives.
#[derive(Clone, Copy)]
enum Contents {
    Literal(u64),
    /// The global has become the object itself, after its header.
    Object,
    /// The table from small tags to types. Here such a type is its tag.
    SmallTypes,
    /// The table of all boxed bytes of one type.
    Boxes(SmallTag),
}

#[derive(Default)]
pub(super) struct Constants {
    globals: FxHashMap<Ident, Contents>,
    /// For each object with contents, the global variable that it is the binding of.
    bindings: Vec<Option<String>>,
    /// The addresses of the symbols that keep them.
    symbols: Vec<u64>,
}

/// What makes two globals hold the same object.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Address(Vec<u8>),
    Name(String),
}

impl Constants {
    /// Numbers the objects of `module`, and makes its globals hold those numbers.
    pub(super) fn number(module: &mut Body) -> Result<Self> {
        let mut constants = Self::default();
        let mut known = FxHashMap::default();
        // The addresses that are still free, for each kind of object.
        let mut types = FIRST_TYPE + BUILT_IN_TYPES.len() as u64 * SPACING..NOTHING;
        let mut symbols = FIRST_SYMBOL..FIRST_WITH_CONTENTS;
        let mut others = FIRST_WITH_CONTENTS..END;
        for global in module.find_all::<mem::Global>() {
            let symbol = global.sym_name(module).as_str(module);
            let variable = if global.external(module) { runtime_name(symbol) } else { None };
            let contents = match (variable, Kind::of(symbol)) {
                (None, _) if module.attr(*global, CONSTANT).is_none() => continue,
                (Some("nothing"), _) => Contents::Literal(NOTHING),
                (Some("true" | "false"), _) => Contents::Object,
                (Some("small_typeof"), _) => Contents::SmallTypes,
                (Some("boxed_int8_cache"), _) => Contents::Boxes(SmallTag::Int8),
                (Some("boxed_uint8_cache"), _) => Contents::Boxes(SmallTag::UInt8),
                (_, Kind::Type(name)) if let Some(tag) = built_in_tag(name) => Contents::Literal(tag),
                (_, Kind::Symbol(name)) if let Some(own) = host_address(module, global) => {
                    // Modules from several processes agree on the name alone.
                    let address = *known.entry(Identity::Name(format!(":{name}"))).or_insert(own);
                    constants.symbols.extend((address >= END).then_some(address));
                    Contents::Literal(address)
                }
                (_, kind) => {
                    let identity = match (kind, global.bytes(module)) {
                        (Kind::Symbol(name), _) => Identity::Name(format!(":{name}")),
                        (_, Some(address)) => Identity::Address(address.to_vec()),
                        (_, None) => Identity::Name(symbol.to_owned()),
                    };
                    let free = match kind {
                        Kind::Type(_) => &mut types,
                        Kind::Symbol(_) => &mut symbols,
                        Kind::Binding(_) | Kind::Other => &mut others,
                    };
                    let address = *known.entry(identity).or_insert(free.start);
                    if address == free.end {
                        let message = format!(
                            "the module mentions too many of the host's objects: '{symbol}' is past the limit"
                        );
                        return Err(Diagnostic::error(module.loc(*global), message).with_code(Code::Limit));
                    } else if address == free.start {
                        free.start += SPACING;
                        let binding =
                            if let Kind::Binding(name) = kind { Some(name.to_owned()) } else { None };
                        constants.bindings.extend((address >= FIRST_WITH_CONTENTS).then_some(binding));
                    }
                    Contents::Literal(address)
                }
            };
            constants.globals.insert(global.sym_name(module), contents);
            define(module, global, contents);
        }
        let describe = |binding: &Option<String>| {
            binding.as_ref().map_or(
                "a constant object, such as an array, or a singleton of a `Union` other than `nothing`"
                    .to_owned(),
                |name| format!("the global variable `{name}`"),
            )
        };
        let descriptions: Vec<_> = constants.bindings.iter().map(describe).collect();
        if !descriptions.is_empty() {
            host_objects::describe_all(module, &descriptions);
        }
        constants.symbols.sort_unstable();
        constants.symbols.dedup();
        if !constants.globals.is_empty() {
            host_objects::declare(module, &constants.symbols);
        }
        Ok(constants)
    }

    pub(super) fn symbols(&self) -> &[u64] {
        &self.symbols
    }

    /// Whether `global` holds an object of the host, or the address of one of its functions.
    pub(super) fn is_constant(&self, ir: &Body, global: Ident) -> bool {
        self.globals.contains_key(&global) || global.as_str(ir).starts_with("jlplt_")
    }

    /// Replaces `load` if it reads one of the globals.
    pub(super) fn replace_load(&self, b: &mut Builder, load: mem::Load) {
        let (mut base, mut offset) = mem::base_and_offset(b, load.ptr(b));
        let index = b.def::<mem::Offset>(base).map(|step| (step.ptr(b), step.bytes(b)));
        if let Some((table, _)) = index {
            let (table, more) = mem::base_and_offset(b, table);
            (base, offset) = (table, offset.wrapping_add(more));
        }
        let ty = b.ty(load.result(b));
        let Some(&contents) =
            b.def::<mem::AddressOf>(base).and_then(|address| self.globals.get(&address.symbol(b)))
        else {
            return;
        };
        if ty != Type::I64 && Space::of_type(b, ty) != Some(Space::Generic) {
            return;
        }
        let position = |b: &mut Builder| match index {
            Some((_, bytes)) => b.addi(bytes, offset),
            None => b.int(Type::I64, offset),
        };
        let object = match contents {
            Contents::Literal(_) | Contents::Object if index.is_some() || offset != 0 => return,
            Contents::Literal(address) => literal(b, address),
            Contents::Object => {
                let start = b.cast_ptr(base, Space::Generic);
                b.offset(start, HEADER)
            }
            Contents::SmallTypes => {
                let tag = position(b);
                let generic = Space::Generic.ptr(b);
                let ty = mem::FromInt::build(b, tag, generic);
                b.folded(ty)
            }
            Contents::Boxes(tag) => {
                let position = position(b);
                let byte = b.shrui(position, 3);
                let byte = b.zext(byte, Type::I8);
                objects::boxed(b, tag.value(), byte)
            }
        };
        let value = if ty == Type::I64 { mem::ToInt::build(b, object) } else { object };
        b.replace(load, &[value]);
    }

    /// The object with contents that `ptr` points into, and the variable that it is the binding of.
    fn object_at(&self, ir: &Body, mut ptr: Value) -> Option<Option<&str>> {
        ptr = mem::base_and_offset(ir, ptr).0;
        let address = ir.def::<mem::Constant>(ptr)?.address(ir);
        self.bindings
            .get(usize::try_from(address.checked_sub(FIRST_WITH_CONTENTS)? / SPACING).ok()?)
            .map(Option::as_deref)
    }

    /// Why the variable whose binding is `binding` cannot be used.
    pub(super) fn variable_refusal(&self, ir: &Body, binding: Option<Value>, what: &str) -> Refusal {
        let name = binding.and_then(|binding| self.object_at(ir, binding)?);
        Refusal {
            cause: "global-variable",
            message: format!(
                "{} is {what}, so only the host has its value",
                name.map_or("a global variable".to_owned(), |name| format!("the global variable `{name}`"))
            ),
            help: "pass the value to the kernel as an argument, or define it as a `const` of a plain-bits type",
        }
    }

    /// Replaces `op` with the reason why it cannot run, if it touches an object of the host.
    pub(super) fn explain_access(&self, b: &mut Builder, op: Op) {
        let groups = b.op_def(op).operands.iter().enumerate().filter(|(_, group)| !group.effects.is_empty());
        let mut pointers = groups.flat_map(|(at, _)| b.operand_group(op, at)).copied();
        let refusal = match pointers.find_map(|ptr| Some((ptr, self.object_at(b, ptr)?))) {
            Some((ptr, Some(_))) => self.variable_refusal(b, Some(ptr), "not constant"),
            Some((_, None)) => Refusal {
                cause: "host-memory",
                message: "this uses the contents of a constant object, such as an `Array`, a `String` or a boxed value, \
                          which is in the memory of the host".to_owned(),
                help: "pass the data to the kernel as an argument, or make it a constant `Tuple`",
            },
            None => return,
        };
        refusal.replace(b, op, &[]);
    }
}

/// The address that `global` holds, if it is one of a process.
fn host_address(module: &Body, global: mem::Global) -> Option<u64> {
    let given = global.bytes(module)?;
    let mut bytes = [0; 8];
    bytes.get_mut(..given.len())?.copy_from_slice(given);
    Some(u64::from_le_bytes(bytes)).filter(|&address| address >= END)
}

/// Gives `global` its new contents, for the accesses that are not replaced.
fn define(module: &mut Body, global: mem::Global, contents: Contents) {
    let words = match contents {
        Contents::Literal(address) => vec![address],
        Contents::Object => {
            vec![0, SmallTag::Bool.value(), global.sym_name(module).as_str(module).ends_with("true").into()]
        }
        Contents::SmallTypes | Contents::Boxes(_) => return,
    };
    let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
    global.set_size(module, bytes.len() as u64);
    global.set_align(module, 16);
    global.set_bytes(module, Some(&bytes));
    global.set_relocations(module, None);
    global.set_external(module, false);
    global.set_read_only(module, true);
    module.set_private(*global, true);
    module.set_attr(*global, CONSTANT, None);
}

/// The reference with this literal address.
pub(super) fn literal(b: &mut Builder, address: u64) -> Value {
    let ty = Space::Generic.ptr(b);
    mem::Constant::build(b, address, ty)
}
