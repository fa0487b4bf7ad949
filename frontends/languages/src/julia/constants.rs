//! The objects of the host that a module mentions: types, symbols, bindings and others.
//!
//! Julia loads the address of each from a global. Here each gets a literal in a range for its kind,
//! so that code can compare it, store it and ask for its type without the host's memory. A symbol keeps the address
//! that the module gives for it, which is how the host passes one. So do the types and singletons that were handed
//! over, and what was handed over with its contents is a global.

use indexmap::IndexMap;
use kopt_dialects::Build;
use kopt_dialects::mem::host_objects::{self, END, FIRST_WITH_CONTENTS, SPACING};
use kopt_dialects::mem::{self, Relocation, Space};
use kopt_ir::{Attr, Body, Builder, Code, Diagnostic, Ident, Op, Result, SymbolTable, Type, Value};
use kopt_llvm_import::julia::CONSTANT;
use rustc_hash::FxHashMap;

use super::images::{self, Descriptor, Images, Role, SYMBOL_HASH};
use super::memories::{DATA, ELEMENTS};
use super::objects::{self, HEADER, SmallTag};
use super::refusals::Refusal;
use super::{empty_memory, runtime_name, unconverted};

/// Julia's own small tags lie below.
const FIRST_TYPE: u64 = 1024;
/// The types that the runtime gives to objects although a module may not mention them.
const BUILT_IN_TYPES: [&str; 4] = ["Core.Nothing", "Core.Float16", "Core.Float32", "Core.Float64"];
const NOTHING: u64 = FIRST_SYMBOL - SPACING;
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

/// The global that lists the objects which were handed over although no code mentions them.
const LISTED: &str = "julia.objects";

/// The tag that one of the [`BUILT_IN_TYPES`] has unless it was handed over.
fn made_up_tag(name: &str) -> Option<u64> {
    BUILT_IN_TYPES.iter().position(|&known| known == name).map(|index| FIRST_TYPE + index as u64 * SPACING)
}

/// What a load from a global gives.
#[derive(Clone, Copy)]
enum Contents {
    Literal(u64),
    /// The object after the header of this global.
    Copy(Ident),
    /// The global has become the object itself, after its header.
    Object,
    /// The table from small tags to types. Here such a type is its tag.
    SmallTypes,
    /// The table of all boxed bytes of one type.
    Boxes(SmallTag),
}

/// An object whose contents are not on the device.
enum Absent {
    /// That of the global variable of this name.
    Binding(String),
    /// One that was not handed over.
    Unknown,
    /// One of this type that was handed over without them.
    Opaque(String),
    /// What stands for the text of an exception.
    Text,
}

impl Absent {
    fn describe(&self) -> String {
        match self {
            Self::Binding(name) => format!("the global variable `{name}`"),
            Self::Unknown => {
                "a constant object, such as an array, or a singleton of a `Union` other than `nothing`"
                    .to_owned()
            }
            Self::Opaque(ty) => {
                format!("a constant `{ty}`, which is too large or holds memory of the host's own")
            }
            Self::Text => "the message of an exception, which a device does not build".to_owned(),
        }
    }
}

pub(super) struct HandedSymbol {
    pub address: u64,
    pub hash: u64,
    pub image: Ident,
}

#[derive(Default)]
pub(super) struct Constants {
    globals: FxHashMap<Ident, Contents>,
    /// In the order of their addresses.
    absent: Vec<Absent>,
    /// The tag of each literal that code may hold as an object, unless its range tells.
    pub tags: IndexMap<u64, u64>,
    pub images: Images,
    pub handed_symbols: Vec<HandedSymbol>,
    /// The address that stands for the text of an exception.
    pub text: u64,
}

/// What makes two globals hold the same object.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Address(Vec<u8>),
    Name(String),
}

fn too_many(module: &Body, global: mem::Global) -> Diagnostic {
    let symbol = global.sym_name(module).as_str(module);
    let message = format!("the module mentions too many of the host's objects: '{symbol}' is past the limit");
    Diagnostic::error(module.loc(*global), message).with_code(Code::Limit)
}

impl Constants {
    /// Numbers the objects of `module`, and makes its globals hold those numbers.
    pub(super) fn number(
        module: &mut Body,
        table: &SymbolTable,
        images: Images,
        has_texts: bool,
    ) -> Result<Self> {
        let mut constants = Self { images, ..Self::default() };
        let empty: Vec<_> = module.bodies().flat_map(|(_, ir)| empty_memory::find(ir)).collect();
        if has_texts {
            constants.text = constants.add_absent(Absent::Text).expect("room for the first");
        }
        let literals = constants.adopt_images(module)?;
        let mut numbered = constants.number_globals(module, &literals)?;
        constants.define_empty_memories(module, table, &empty, &mut numbered);
        for (global, contents) in numbered {
            constants.globals.insert(global.sym_name(module), contents);
            define(module, global, contents);
        }
        let nothing = constants.built_in_tag("Core.Nothing").expect("a built-in type");
        constants.tags.insert(constants.nothing(), nothing);
        constants.add_tags_of_types(module);
        Ok(constants)
    }

    fn add_absent(&mut self, object: Absent) -> Option<u64> {
        let address = FIRST_WITH_CONTENTS + self.absent.len() as u64 * SPACING;
        self.absent.push(object);
        (address < END).then_some(address)
    }

    /// Turns the pointers to images into what the device has in their place. Gives the literal for each image that
    /// is no copy.
    fn adopt_images(&mut self, module: &mut Body) -> Result<FxHashMap<Ident, u64>> {
        let images = std::mem::take(&mut self.images);
        let mut literals = FxHashMap::default();
        for (&name, image) in &images.all {
            let address = match image.role {
                Role::Copy => continue,
                Role::Opaque => {
                    let ty = images.type_tagged(image.tag).map_or("object", |ty| &ty.name);
                    self.add_absent(Absent::Opaque(ty.to_owned()))
                        .ok_or_else(|| too_many(module, image.global))?
                }
                Role::Symbol => {
                    let hash = images::word(module, image.global, (HEADER + SYMBOL_HASH) as u64);
                    self.handed_symbols.push(HandedSymbol { address: image.address, hash, image: name });
                    image.address
                }
                Role::Type | Role::Singleton => image.address,
            };
            literals.insert(name, address);
            if image.role != Role::Type {
                self.tags.insert(address, image.tag);
            }
        }
        let copies = images.all.values().filter(|image| image.role == Role::Copy);
        let is_list = |global: &mem::Global| {
            module.attr(**global, CONSTANT).is_some() && global.pointers(module).len() > 1
        };
        let lists: Vec<_> = module.find_all().into_iter().filter(is_list).collect();
        for global in copies.map(|image| image.global).chain(lists.iter().copied()) {
            let is_table = runtime_name(global.sym_name(module).as_str(module)) == Some("small_typeof");
            let is_list = module.attr(*global, CONSTANT).is_some();
            let mut bytes = global.bytes(module).unwrap_or_default().to_vec();
            let mut write = |at: u64, word: u64| {
                let at = at as usize;
                bytes.resize(bytes.len().max(at + 8), 0);
                bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
            };
            let mut kept = global.pointers(module);
            kept.retain(|pointer| {
                let Some(&address) = literals.get(&pointer.target) else { return true };
                write(pointer.at, address);
                if !is_table && (is_list || pointer.at >= HEADER as u64) {
                    self.tags.insert(address, images.all[&pointer.target].tag);
                }
                false
            });
            if !is_list {
                // Only a `Memory` has a use for this word.
                write(0, global.size(module).saturating_sub((HEADER + ELEMENTS) as u64));
                let name = global.sym_name(module);
                let is_text = images.all[&name].tag == SmallTag::String.value();
                let size = global.size(module).cast_signed();
                let points_at_end = matches!(kept[..], [only] if (only.target, only.addend) == (name, size));
                let is_empty_memory = size == HEADER + ELEMENTS && points_at_end;
                mark_copy(module, global, is_text || is_empty_memory);
            }
            global.set_bytes(module, Some(&bytes));
            set_pointers(module, global, &kept);
            make_constant(module, global);
        }
        for list in lists
            .into_iter()
            .filter(|list| list.sym_name(module).as_str(module) == LISTED)
            .collect::<Vec<_>>()
        {
            module.erase(*list);
        }
        let names: Vec<_> = literals.values().copied().filter(|&address| address >= END).collect();
        host_objects::declare_names(module, &names);
        self.images = images;
        Ok(literals)
    }

    /// What each global of Julia's holds.
    fn number_globals(
        &mut self,
        module: &mut Body,
        literals: &FxHashMap<Ident, u64>,
    ) -> Result<Vec<(mem::Global, Contents)>> {
        let mut numbered = Vec::new();
        let mut known = FxHashMap::default();
        let mut interned = Vec::new();
        // The addresses that are still free, for each kind of name.
        let mut types =
            (FIRST_TYPE + BUILT_IN_TYPES.len() as u64 * SPACING..NOTHING).step_by(SPACING as usize);
        let mut symbols = (FIRST_SYMBOL..FIRST_WITH_CONTENTS).step_by(SPACING as usize);
        for global in module.find_all::<mem::Global>() {
            let symbol = global.sym_name(module).as_str(module);
            let variable = if global.external(module) { runtime_name(symbol) } else { None };
            let own = host_address(module, global);
            let contents = match (variable, Kind::of(symbol)) {
                (None, _) if module.attr(*global, CONSTANT).is_none() => continue,
                _ if let [pointer] = global.pointers(module)[..] => literals
                    .get(&pointer.target)
                    .map_or(Contents::Copy(pointer.target), |&it| Contents::Literal(it)),
                (Some("nothing"), _) => Contents::Literal(self.nothing()),
                (Some("true" | "false"), _) => Contents::Object,
                (Some("small_typeof"), _) => Contents::SmallTypes,
                (Some("boxed_int8_cache"), _) => Contents::Boxes(SmallTag::Int8),
                (Some("boxed_uint8_cache"), _) => Contents::Boxes(SmallTag::UInt8),
                (_, Kind::Type(name)) if let Some(tag) = self.built_in_tag(name) => Contents::Literal(tag),
                // Another input has handed it over.
                _ if let Some(own) = own
                    && (self.tags.contains_key(&own) || self.images.types.contains_key(&own)) =>
                {
                    Contents::Literal(own)
                }
                (_, Kind::Symbol(name)) if let Some(own) = own => {
                    // Modules from several processes agree on the name alone.
                    let address = *known.entry(Identity::Name(format!(":{name}"))).or_insert(own);
                    interned.extend((address >= END).then_some(address));
                    Contents::Literal(address)
                }
                (_, kind) => {
                    let identity = match (kind, global.bytes(module)) {
                        (Kind::Symbol(name), _) => Identity::Name(format!(":{name}")),
                        (_, Some(address)) => Identity::Address(address.to_vec()),
                        (_, None) => Identity::Name(symbol.to_owned()),
                    };
                    let address = known.get(&identity).copied().or_else(|| match kind {
                        Kind::Type(_) => types.next(),
                        Kind::Symbol(_) => symbols.next(),
                        Kind::Binding(name) => self.add_absent(Absent::Binding(name.to_owned())),
                        Kind::Other => self.add_absent(Absent::Unknown),
                    });
                    let address = address.ok_or_else(|| too_many(module, global))?;
                    known.insert(identity, address);
                    Contents::Literal(address)
                }
            };
            numbered.push((global, contents));
        }
        let descriptions: Vec<_> = self.absent.iter().map(Absent::describe).collect();
        if !descriptions.is_empty() {
            host_objects::describe_all(module, &descriptions);
        }
        interned.sort_unstable();
        self.tags.extend(interned.iter().map(|&address| (address, SmallTag::Symbol.value())));
        if !numbered.is_empty() {
            host_objects::declare(module, &interned);
        }
        Ok(numbered)
    }

    /// Gives the device its own of each `empty` memory that was not handed over.
    fn define_empty_memories(
        &self,
        module: &mut Body,
        table: &SymbolTable,
        empty: &[[Ident; 2]],
        numbered: &mut [(mem::Global, Contents)],
    ) {
        let literal = |&(global, contents): &(mem::Global, Contents)| match contents {
            Contents::Literal(address) => Some((global.sym_name(module), (global, address))),
            _ => None,
        };
        let literals: FxHashMap<_, _> = numbered.iter().filter_map(literal).collect();
        let mut copies = FxHashMap::default();
        for [memory, ty] in empty {
            let (Some(&(global, address)), Some(&(_, tag))) = (literals.get(memory), literals.get(ty)) else {
                continue;
            };
            copies.entry(address).or_insert_with(|| {
                let name = table.fresh_name(module, &format!("{}.empty", memory.as_str(module)));
                let size = HEADER + ELEMENTS;
                let copy = mem::Global::create(
                    &mut Builder::before(module, global),
                    name,
                    Space::Global,
                    size as u64,
                    16,
                );
                copy.set_bytes(module, Some(&[0, tag].map(u64::to_le_bytes).concat()));
                let elements = Relocation {
                    at: (HEADER + DATA) as u64,
                    target: name,
                    addend: size,
                    space: Space::Generic,
                };
                set_pointers(module, copy, &[elements]);
                make_constant(module, copy);
                mark_copy(module, copy, true);
                name
            });
        }
        for (_, contents) in numbered {
            if let Contents::Literal(address) = contents
                && let Some(&copy) = copies.get(address)
            {
                *contents = Contents::Copy(copy);
            }
        }
    }

    /// Most types are only tags. Those that code passes on as objects have a type themselves.
    fn add_tags_of_types(&mut self, module: &Body) {
        if self.images.types.is_empty() {
            return;
        }
        let small_types: FxHashMap<_, _> =
            self.images.types.iter().map(|(&address, ty)| (ty.tag, address)).collect();
        for (_, ir) in module.bodies() {
            for load in ir.find_all::<mem::Load>() {
                let (base, offset) = mem::base_and_offset(ir, load.ptr(ir));
                let Some(global) = ir.def::<mem::AddressOf>(base).map(|address| address.symbol(ir)) else {
                    continue;
                };
                let address = match self.globals.get(&global) {
                    Some(Contents::Literal(address)) => Some(address),
                    None if runtime_name(global.as_str(ir)) == Some("small_typeof") => {
                        small_types.get(&offset.cast_unsigned())
                    }
                    _ => None,
                };
                let is_only_named = |user| {
                    let is_runtime = |name: &str| runtime_name(name).is_some() || name.contains("gc_alloc");
                    ir.is::<mem::ToInt>(user)
                        || ir.is::<mem::Compare>(user)
                        || mem::named_call(ir, user).is_some_and(|(callee, _)| is_runtime(callee.as_str(ir)))
                };
                if let Some(&address) = address
                    && self.images.types.contains_key(&address)
                    && !ir.users(load.result(ir)).all(is_only_named)
                {
                    self.tags.insert(address, SmallTag::DataType.value());
                }
            }
        }
    }

    /// The tag of one of the [`BUILT_IN_TYPES`].
    pub(super) fn built_in_tag(&self, name: &str) -> Option<u64> {
        let made_up = made_up_tag(name)?;
        Some(self.images.type_named(name).map_or(made_up, |ty| ty.tag))
    }

    pub(super) fn is_type(&self, address: u64) -> bool {
        (FIRST_TYPE..NOTHING).contains(&address) || self.images.types.contains_key(&address)
    }

    fn nothing(&self) -> u64 {
        self.images.type_named("Core.Nothing").and_then(|ty| ty.instance).unwrap_or(NOTHING)
    }

    /// The type of `object`, if it is a constant or was just allocated.
    pub(super) fn visible_type(&self, ir: &Body, object: Value) -> Option<&Descriptor> {
        let tag = match (mem::base_and_offset(ir, object), ir.defining_op(object)) {
            ((base, HEADER), _) if let Some(copy) = ir.def::<mem::AddressOf>(base) => {
                self.images.all.get(&copy.symbol(ir))?.tag
            }
            (_, op) => {
                let (callee, &[_, _, tag]) = mem::named_call(ir, op?)? else { return None };
                let is_allocation = callee.as_str(ir).contains("gc_alloc");
                is_allocation.then(|| ir.const_u64(unconverted(ir, tag)))??
            }
        };
        self.images.type_tagged(tag)
    }

    /// Whether `global` holds an object of the host, or the address of one of its functions.
    pub(super) fn is_constant(&self, ir: &Body, global: Ident) -> bool {
        self.globals.contains_key(&global)
            || ["jlplt_", "ccall_"].iter().any(|prefix| global.as_str(ir).starts_with(prefix))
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
            Contents::Literal(_) | Contents::Copy(_) | Contents::Object if index.is_some() || offset != 0 => {
                return;
            }
            Contents::Copy(image) => {
                let global = Space::Global.ptr(b);
                let start = mem::AddressOf::build(b, image, global);
                let object = b.offset(start, HEADER);
                b.cast_ptr(object, Space::Generic)
            }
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

    /// The object with contents that `ptr` points into.
    fn object_at(&self, ir: &Body, mut ptr: Value) -> Option<&Absent> {
        ptr = mem::base_and_offset(ir, ptr).0;
        let address = ir.def::<mem::Constant>(ptr)?.address(ir);
        self.absent.get(usize::try_from(address.checked_sub(FIRST_WITH_CONTENTS)? / SPACING).ok()?)
    }

    /// Why the variable whose binding is `binding` cannot be used.
    pub(super) fn variable_refusal(&self, ir: &Body, binding: Option<Value>, what: &str) -> Refusal {
        let name = binding.and_then(|binding| match self.object_at(ir, binding)? {
            Absent::Binding(name) => Some(name),
            _ => None,
        });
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
            Some((ptr, Absent::Binding(_))) => self.variable_refusal(b, Some(ptr), "not constant"),
            Some((_, Absent::Unknown)) => Refusal {
                cause: "host-memory",
                message: "this uses the contents of a constant object, such as an `Array`, a `String` or a boxed value, \
                          which is in the memory of the host".to_owned(),
                help: "pass the data to the kernel as an argument, make it a constant `Tuple`, or have the front end \
                       hand over its constant objects, as Kopt.jl does",
            },
            Some((_, absent)) => Refusal {
                cause: "host-memory",
                message: format!("this uses the contents of {}", absent.describe()),
                help: "pass the data to the kernel as an argument",
            },
            None => return,
        };
        refusal.replace(b, op, &[]);
    }
}

/// The address that `global` holds, if it is one of a process.
fn host_address(module: &Body, global: mem::Global) -> Option<u64> {
    Some(images::word(module, global, 0)).filter(|&address| address >= END)
}

/// Gives `global` its new contents, for the accesses that are not replaced.
fn define(module: &mut Body, global: mem::Global, contents: Contents) {
    let words = match contents {
        Contents::Literal(address) => vec![address],
        Contents::Copy(_) => vec![0],
        Contents::Object => {
            vec![0, SmallTag::Bool.value(), global.sym_name(module).as_str(module).ends_with("true").into()]
        }
        Contents::SmallTypes | Contents::Boxes(_) => return,
    };
    let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
    global.set_size(module, bytes.len() as u64);
    global.set_align(module, 16);
    global.set_bytes(module, Some(&bytes));
    let pointers = match contents {
        Contents::Copy(target) => vec![Relocation { at: 0, target, addend: HEADER, space: Space::Generic }],
        _ => Vec::new(),
    };
    set_pointers(module, global, &pointers);
    make_constant(module, global);
}

fn set_pointers(module: &mut Body, global: mem::Global, pointers: &[Relocation]) {
    let pointers: Vec<_> = pointers.iter().map(|pointer| pointer.attr(module)).collect();
    global.set_relocations(module, (!pointers.is_empty()).then_some(&pointers[..]));
}

fn mark_copy(module: &mut Body, global: mem::Global, is_immutable: bool) {
    let mark = Attr::unit(module);
    module.set_attr(*global, host_objects::COPY, mark);
    module.set_attr(*global, host_objects::IMMUTABLE, is_immutable.then_some(mark));
}

fn make_constant(module: &mut Body, global: mem::Global) {
    global.set_external(module, false);
    global.set_exported(module, false);
    global.set_read_only(module, true);
    module.set_private(*global, true);
    module.set_attr(*global, CONSTANT, None);
}

/// The reference with this literal address.
pub(super) fn literal(b: &mut Builder, address: u64) -> Value {
    let ty = Space::Generic.ptr(b);
    mem::Constant::build(b, address, ty)
}
