//! Properties: the attributes that an op declares, each packed in one word of its own.
//!
//! Keywords and flags are stored as plain numbers, so the commonest properties are never interned.

use crate::{AffineMap, AffineSet, Attr, AttrKind, Context, EnumDef, Ident, Type};

/// A packed property: an attribute's id, a keyword's number or a set of flags.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Word(pub u32);

impl Word {
    /// A property that is not set.
    pub const ABSENT: Self = Self(u32::MAX);

    /// Packs an attribute.
    #[inline]
    pub fn of_attr(attr: impl Into<Option<Attr>>) -> Self {
        attr.into().map_or(Self::ABSENT, |attr| Self(attr.0))
    }

    /// Unpacks a property whose kind [is an attribute](PropertyKind::is_attr).
    #[inline]
    pub fn attr(self) -> Option<Attr> {
        (self != Self::ABSENT).then_some(Attr(self.0))
    }
}

/// The declaration of one property.
pub struct PropertyDef {
    /// Its name in text.
    pub name: &'static str,
    /// The field's doc comment.
    pub doc: &'static str,
    /// What it holds.
    pub kind: PropertyKind,
    /// Whether it may be absent.
    pub optional: bool,
    /// Its value when nobody gives one.
    pub default: Word,
}

/// What a property holds, and so how it is checked and written.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum PropertyKind {
    /// Any attribute.
    Attr,
    /// A string of any bytes.
    Bytes,
    /// A UTF-8 string.
    Text,
    /// A string that names the symbol which the op defines, written `@name`.
    SymbolName,
    /// `@name`
    Symbol,
    /// `@outer::@inner`
    SymbolPath,
    /// A type.
    Type,
    /// `unit`, or absent.
    Unit,
    /// `true`, or absent; `false` is read as absent.
    Truth,
    /// An integer of this type.
    Int(Type),
    /// `array<type: ...>`
    IntArray(Type),
    /// `[...]`
    Array,
    /// `affine_map<...>`
    AffineMap,
    /// `affine_set<...>`
    AffineSet,
    /// The number of a keyword.
    Enum(&'static EnumDef),
    /// A set of keywords.
    Flags(&'static EnumDef),
}

impl PropertyKind {
    /// Whether the word is an attribute's id.
    #[inline]
    pub fn is_attr(self) -> bool {
        !matches!(self, Self::Enum(_) | Self::Flags(_))
    }

    /// If `attr` cannot be such a property: what it should be.
    pub fn mismatch(self, cx: &Context, attr: Attr) -> Option<&'static str> {
        let kind = attr.kind(cx);
        let (fits, wanted) = match self {
            Self::Attr | Self::Enum(_) | Self::Flags(_) => return None,
            Self::Bytes => (attr.as_bytes(cx).is_some(), "a string"),
            Self::Text | Self::SymbolName => (matches!(kind, AttrKind::String(_)), "a UTF-8 string"),
            Self::Symbol => {
                (matches!(kind, AttrKind::Symbol(path) if path.len() == 1), "a flat symbol reference")
            }
            Self::SymbolPath => (matches!(kind, AttrKind::Symbol(_)), "a symbol reference"),
            Self::Type => (matches!(kind, AttrKind::Type(_)), "a type"),
            Self::Unit => (matches!(kind, AttrKind::Unit), "a unit attribute"),
            Self::Truth => (matches!(kind, AttrKind::Int(Type::I1, _)), "true or false"),
            Self::Int(ty) => {
                (matches!(kind, AttrKind::Int(has, _) if *has == ty), "an integer of its declared type")
            }
            Self::IntArray(ty) => {
                (matches!(kind, AttrKind::DenseArray(has, _) if *has == ty), "a dense integer array")
            }
            Self::Array => (matches!(kind, AttrKind::Array(_)), "an array"),
            Self::AffineMap => (matches!(kind, AttrKind::AffineMap(_)), "an affine map"),
            Self::AffineSet => (matches!(kind, AttrKind::AffineSet(_)), "an affine set"),
        };
        (!fits).then_some(wanted)
    }
}

/// What may stand in `Property<...>`.
#[diagnostic::on_unimplemented(
    message = "a property cannot hold a `{Self}`",
    label = "not a kind of property",
    note = "use `Attr`, `Type`, `Ident`, `bool`, `i64`, `u64`, `u32`, a marker from `props`, a `keyword_enum!` or `keyword_flags!`, or an `Option` of one"
)]
pub trait PropertyValue {
    /// What accessors return and builders take.
    type Value<'a>;
    /// What the property holds.
    const KIND: PropertyKind;
    /// Whether it may be absent.
    const OPTIONAL: bool = false;
    /// Its value when nobody gives one.
    const DEFAULT: Word = Word::ABSENT;
    /// Packs a value.
    fn pack(cx: &Context, value: Self::Value<'_>) -> Word;
    /// Unpacks a word that the verifier has accepted.
    fn unpack(cx: &Context, word: Word) -> Self::Value<'_>;
}

impl<P: PropertyValue> PropertyValue for Option<P> {
    type Value<'a> = Option<P::Value<'a>>;
    const KIND: PropertyKind = P::KIND;
    const OPTIONAL: bool = true;

    fn pack(cx: &Context, value: Self::Value<'_>) -> Word {
        value.map_or(Word::ABSENT, |value| P::pack(cx, value))
    }

    fn unpack(cx: &Context, word: Word) -> Self::Value<'_> {
        (word != Word::ABSENT).then(|| P::unpack(cx, word))
    }
}

/// A unit attribute: there or not.
impl PropertyValue for bool {
    type Value<'a> = bool;
    const KIND: PropertyKind = PropertyKind::Unit;
    const OPTIONAL: bool = true;

    fn pack(cx: &Context, value: bool) -> Word {
        Word::of_attr(value.then(|| Attr::unit(cx)))
    }

    fn unpack(_: &Context, word: Word) -> bool {
        word != Word::ABSENT
    }
}

impl PropertyValue for props::Truth {
    type Value<'a> = bool;
    const KIND: PropertyKind = PropertyKind::Truth;
    const OPTIONAL: bool = true;

    fn pack(cx: &Context, value: bool) -> Word {
        Word::of_attr(value.then(|| Attr::bool(cx, true)))
    }

    fn unpack(_: &Context, word: Word) -> bool {
        word != Word::ABSENT
    }
}

/// Markers for the properties that a plain Rust type does not name.
pub mod props {
    /// A string of any bytes.
    pub struct Bytes;
    /// The name of the symbol that the op defines.
    pub struct SymbolName;
    /// A reference to a symbol of the nearest symbol table.
    pub struct Symbol;
    /// A reference that may lead through nested symbol tables.
    pub struct SymbolPath;
    /// `true` or `false`.
    pub struct Bool;
    /// `true`, or else left out.
    pub struct Truth;
    /// An integer of type `index`.
    pub struct IndexInt;
    /// `array<i32: ...>`
    pub struct I32Array;
    /// `array<i64: ...>`
    pub struct I64Array;
    /// `[...]`
    pub struct Array;
}

macro_rules! attr_properties {
    ($($marker:ty => $value:ty, $kind:expr, |$cx:ident, $name:ident| $pack:expr, $unpack:expr;)*) => {$(
        impl PropertyValue for $marker {
            type Value<'a> = $value;
            const KIND: PropertyKind = $kind;

            #[inline]
            fn pack($cx: &Context, $name: Self::Value<'_>) -> Word {
                Word::of_attr($pack)
            }

            #[inline]
            fn unpack($cx: &Context, word: Word) -> Self::Value<'_> {
                word.attr().and_then(|$name| $unpack).expect("a verified property")
            }
        }
    )*};
}

fn ident(cx: &Context, attr: Attr) -> Option<Ident> {
    if let AttrKind::String(text) = attr.kind(cx) { Some(*text) } else { None }
}

attr_properties! {
    Attr => Attr, PropertyKind::Attr, |_cx, it| it, Some(it);
    Type => Type, PropertyKind::Type, |cx, it| Attr::of_type(cx, it), it.as_type(cx);
    Ident => Ident, PropertyKind::Text, |cx, it| Attr::new(cx, AttrKind::String(it)), ident(cx, it);
    i64 => i64, PropertyKind::Int(Type::I64), |cx, it| Attr::int(cx, Type::I64, it), it.as_i64(cx);
    u64 => u64, PropertyKind::Int(Type::I64),
        |cx, it| Attr::int(cx, Type::I64, it as i64), it.as_int(cx).map(|int| int.low_u64());
    u32 => u32, PropertyKind::Int(Type::I32),
        |cx, it| Attr::int(cx, Type::I32, it.into()), it.as_int(cx).map(|int| int.low_u64() as u32);
    AffineMap => &'a AffineMap, PropertyKind::AffineMap, |cx, it| Attr::affine_map(cx, it.clone()), it.as_affine_map(cx);
    AffineSet => &'a AffineSet, PropertyKind::AffineSet,
        |cx, it| Attr::new(cx, AttrKind::AffineSet(it.clone())), it.as_affine_set(cx);
    props::Bytes => &'a [u8], PropertyKind::Bytes, |cx, it| Attr::bytes(cx, it), it.as_bytes(cx);
    props::SymbolName => Ident, PropertyKind::SymbolName, |cx, it| Attr::new(cx, AttrKind::String(it)), ident(cx, it);
    props::Symbol => Ident, PropertyKind::Symbol, |cx, it| Attr::symbol(cx, it), it.as_symbol(cx).map(|path| path[0]);
    props::SymbolPath => &'a [Ident], PropertyKind::SymbolPath,
        |cx, it| Attr::new(cx, AttrKind::Symbol(it.into())), it.as_symbol(cx);
    props::Bool => bool, PropertyKind::Int(Type::I1), |cx, it| Attr::bool(cx, it), it.as_int(cx).map(|int| int.is_one());
    props::IndexInt => i64, PropertyKind::Int(Type::INDEX), |cx, it| Attr::int(cx, Type::INDEX, it), it.as_i64(cx);
    props::I32Array => &'a [i64], PropertyKind::IntArray(Type::I32),
        |cx, it| Attr::dense_array(cx, Type::I32, it), it.as_dense_array(cx);
    props::I64Array => &'a [i64], PropertyKind::IntArray(Type::I64),
        |cx, it| Attr::dense_array(cx, Type::I64, it), it.as_dense_array(cx);
    props::Array => &'a [Attr], PropertyKind::Array, |cx, it| Attr::array(cx, it), it.as_array(cx);
}
