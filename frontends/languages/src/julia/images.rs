//! The objects that a front end has handed over, as docs/julia-input.md describes.
//!
//! Each is an *image*: a constant global with the host's address, the type tag and the contents. An object whose
//! identity is all that counts keeps that address, and its image is only read here. The image of any other is the
//! device's copy of it.

use indexmap::IndexMap;
use kopt_dialects::mem::{self, Relocation};
use kopt_ir::{Body, Code, Diagnostic, Ident, Result, SymbolTable};
use kopt_llvm_import::julia::CONSTANT;
use rustc_hash::FxHashMap;

use super::constants::Kind;
use super::objects::{HEADER, SmallTag};

/// The words of a type's image, from its start.
const SMALL_TAG: u64 = 16;
const SIZE: u64 = 24;
const IS_MUTABLE: u64 = 32;
const SUPERTYPE: u64 = 40;
const INSTANCE: u64 = 48;
/// From here on, each field has its offset and its type, which is null for a reference.
const FIELDS: u64 = 56;

/// Where a symbol has its hash and its name, from the start of the object.
pub(super) const SYMBOL_HASH: i64 = 16;
pub(super) const SYMBOL_NAME: i64 = 24;

/// What an image stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Type,
    Symbol,
    Singleton,
    /// An object whose contents were not handed over.
    Opaque,
    Copy,
}

pub(super) struct Image {
    pub global: mem::Global,
    pub role: Role,
    /// The address on the host; 0 for a copy.
    pub address: u64,
    pub tag: u64,
}

/// What was handed over of a type.
pub(super) struct Descriptor {
    /// With its module, and without its parameters.
    pub name: String,
    /// What the header of one of its objects holds.
    pub tag: u64,
    pub size: u64,
    pub is_mutable: bool,
    pub supertype: Option<u64>,
    /// The address of its only object.
    pub instance: Option<u64>,
    pub fields: Vec<Field>,
}

pub(super) struct Field {
    pub offset: u64,
    /// The address of the type of the value that lies there; `None` for a reference.
    pub inline: Option<u64>,
}

#[derive(Default)]
pub(super) struct Images {
    pub all: IndexMap<Ident, Image>,
    /// By the address of each.
    pub types: IndexMap<u64, Descriptor>,
}

/// The word of `global` at `at`, unless a relocation is there.
pub(super) fn word(module: &Body, global: mem::Global, at: u64) -> u64 {
    let given = global.bytes(module).unwrap_or_default().iter().skip(at as usize);
    let mut bytes = [0; 8];
    bytes.iter_mut().zip(given).for_each(|(to, &from)| *to = from);
    u64::from_le_bytes(bytes)
}

impl Images {
    /// The images that the constants of `module` lead to.
    pub(super) fn read(module: &Body, symbols: &SymbolTable) -> Result<Self> {
        let globals = module.find_all::<mem::Global>().into_iter();
        let mut pending: Vec<_> =
            globals.filter(|global| module.attr(**global, CONSTANT).is_some()).collect();
        let mut found = IndexMap::new();
        while let Some(holder) = pending.pop() {
            for Relocation { target, .. } in holder.pointers(module) {
                let image = symbols.get(target).and_then(|op| module.cast::<mem::Global>(op));
                let image = image.filter(|&image| is_well_formed(module, image));
                let image = image.ok_or_else(|| malformed(module, holder, target))?;
                if found.insert(target, image).is_none() {
                    pending.push(image);
                }
            }
        }
        let address_of = |name: &Ident| word(module, found[name], 0);
        let mut images = Self::default();
        for (&name, &global) in &found {
            let pointers: FxHashMap<_, _> =
                global.pointers(module).iter().map(|it| (it.at, it.target)).collect();
            let pointer = |at| pointers.get(&at).map(address_of);
            let address = address_of(&name);
            let tag = pointer(8).unwrap_or(word(module, global, 8));
            let role = match address {
                0 => Role::Copy,
                _ if tag == SmallTag::DataType.value() => Role::Type,
                _ if tag == SmallTag::Symbol.value() => Role::Symbol,
                _ => Role::Opaque,
            };
            images.all.insert(name, Image { global, role, address, tag });
            if role == Role::Type {
                images.types.insert(address, Descriptor::read(module, global, pointer));
            }
        }
        for image in images.all.values_mut() {
            if images.types.get(&image.tag).is_some_and(|ty| ty.instance == Some(image.address)) {
                image.role = Role::Singleton;
            }
        }
        Ok(images)
    }

    pub(super) fn type_named(&self, name: &str) -> Option<&Descriptor> {
        self.types.values().find(|ty| ty.name == name)
    }

    /// The type whose objects have `tag`.
    pub(super) fn type_tagged(&self, tag: u64) -> Option<&Descriptor> {
        self.types.get(&tag).or_else(|| self.types.values().find(|ty| ty.tag == tag))
    }

    /// The image that the constant `global` holds a reference to.
    pub(super) fn held_by(&self, module: &Body, global: mem::Global) -> Option<&Image> {
        let [pointer] = global.pointers(module)[..] else { return None };
        self.all.get(&pointer.target)
    }
}

impl Image {
    /// Its text, if it is a `String`.
    pub(super) fn text(&self, module: &Body) -> Option<String> {
        let length =
            (self.tag == SmallTag::String.value()).then(|| word(module, self.global, HEADER as u64))?;
        let bytes = self.global.bytes(module)?.get(HEADER as usize + 8..).unwrap_or_default();
        Some(String::from_utf8_lossy(&bytes[..bytes.len().min(length as usize)]).into_owned())
    }
}

impl Descriptor {
    fn read(module: &Body, global: mem::Global, pointer: impl Fn(u64) -> Option<u64>) -> Self {
        let word = |at| word(module, global, at);
        let name = match Kind::of(global.sym_name(module).as_str(module)) {
            Kind::Type(name) => name,
            _ => "",
        };
        let field = |at| Field { offset: word(at), inline: pointer(at + 8) };
        Self {
            name: name.to_owned(),
            tag: if word(SMALL_TAG) == 0 { word(0) } else { word(SMALL_TAG) },
            size: word(SIZE),
            is_mutable: word(IS_MUTABLE) != 0,
            supertype: pointer(SUPERTYPE),
            instance: pointer(INSTANCE).filter(|&address| address != 0),
            fields: (FIELDS..global.size(module)).step_by(16).map(field).collect(),
        }
    }
}

fn is_well_formed(module: &Body, image: mem::Global) -> bool {
    /// No type has so many fields.
    const MOST_DESCRIBED: u64 = 1 << 24;
    let size = image.size(module);
    let is_in_place = word(module, image, 0) == 0 || size <= MOST_DESCRIBED;
    image.read_only(module) && !image.external(module) && size >= HEADER as u64 && is_in_place
}

fn malformed(module: &Body, holder: mem::Global, target: Ident) -> Diagnostic {
    let [holder_name, target] = [holder.sym_name(module), target].map(|name| name.as_str(module));
    let message = format!("'{holder_name}' points at '{target}', which is no image of an object");
    Diagnostic::error(module.loc(*holder), message).with_code(Code::InvalidLlvm).with_help(
        "an image is a constant global: the object's address on the host or 0, its type, and its contents",
    )
}
