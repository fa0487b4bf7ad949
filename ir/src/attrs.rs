//! Attributes: interned compile-time values.

mod affine;
mod elements;
mod property;

use std::ops::Range;

use smallvec::SmallVec;

pub use self::affine::{AffineExpr, AffineMap, AffineOp, AffineSet, gcd};
pub use self::elements::{Blob, Dense, Resource};

use crate::{ApInt, Context, EnumDef, Ident, Loc, Param, Parametric, ParametricDef, Shape, Type};

/// An attribute; two are equal exactly if their ids are.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Attr(pub(crate) u32);

/// What an attribute is made of.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `3 : i32`, `true`; the value has the type's width.
    Int(Type, ApInt),
    /// `1.0 : f32`, as its bits.
    Float(Type, u128),
    /// A string that is valid UTF-8.
    String(Ident),
    /// A string that is not.
    Bytes(Box<[u8]>),
    /// `"text" : i32`: a string attribute and a type.
    TypedString(Attr, Type),
    /// A type as a value.
    Type(Type),
    /// `[1, "two"]`
    Array(Box<[Attr]>),
    /// `{a = 1}`, sorted by key.
    Dict(Box<[(Ident, Attr)]>),
    /// `@outer::@inner`
    Symbol(SmallVec<[Ident; 2]>),
    /// `array<i32: 1, 2>`: the element type, and each element as an integer or as a float's bits.
    DenseArray(Type, Box<[i64]>),
    /// `dense<[1, 2]> : vector<2xi32>`
    Dense(Dense),
    /// `dense<["a", "b"]> : tensor<2x!s>`: the shaped type and its strings; one alone if all are equal.
    DenseStrings(Type, Box<[Attr]>),
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`
    Sparse {
        /// The shaped type.
        ty: Type,
        /// Dense elements with a row for each element that is not zero.
        indices: Attr,
        /// Dense elements with the value for each row.
        values: Attr,
    },
    /// `dense_resource<name> : tensor<4xf32>`
    Resource(Resource),
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    AffineSet(AffineSet),
    /// `distinct[0]<value>`
    Distinct(Distinct, Attr),
    /// `strided<[4, 1], offset: ?>`
    Strided(Strided),
    /// A location as a value.
    Loc(Loc),
    /// `#arith.fastmath<fast>`: the number of a keyword, or a set of flags.
    Enum(&'static EnumDef, u32),
    /// An attribute of a registered dialect.
    Dialect(Parametric),
    /// An attribute of an unregistered dialect, and its type if it has one.
    Opaque(Opaque, Option<Type>),
}

/// A type or attribute of an unregistered dialect, kept as text.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Opaque {
    /// What follows the `!` or `#`.
    pub text: Ident,
    /// The parts of that text that mean something only in their file.
    pub(crate) mentions: Box<[Mention]>,
}

/// An alias or a distinct attribute in the text of an [`Opaque`], with what it stands for.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Mention {
    pub range: Range<usize>,
    pub value: Param,
}

/// What tells one distinct attribute from another: its number, and the text that gave it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Distinct {
    pub(crate) origin: Loc,
    pub(crate) id: u64,
}

/// The layout of a memref, counted in elements; any entry may be [`DYNAMIC`](crate::DYNAMIC).
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Strided {
    /// Where the first element is.
    pub offset: i64,
    /// The step of each dimension.
    pub strides: Shape,
}

impl Attr {
    /// Interns an attribute.
    pub fn new(cx: &Context, kind: AttrKind) -> Self {
        Self(cx.0.attrs.intern_value(kind))
    }

    /// What this attribute is made of.
    #[inline]
    pub fn kind(self, cx: &Context) -> &AttrKind {
        cx.0.attrs.get(self.0)
    }

    /// `unit`
    pub fn unit(cx: &Context) -> Self {
        Self::new(cx, AttrKind::Unit)
    }

    /// `true` or `false`
    pub fn bool(cx: &Context, value: bool) -> Self {
        Self::int(cx, Type::I1, value.into())
    }

    /// `value`, sign-extended or truncated to the integer or index type `ty`.
    pub fn int(cx: &Context, ty: Type, value: i64) -> Self {
        let width = ty.int_or_index_width().expect("an integer or index type");
        Self::new(cx, AttrKind::Int(ty, ApInt::from_i64(width, value)))
    }

    /// The integer, index or float of type `ty` with these bits.
    pub fn from_bits(cx: &Context, ty: Type, bits: ApInt) -> Self {
        debug_assert_eq!(ty.scalar_width(), Some(bits.width()));
        Self::new(
            cx,
            if ty.is_float() { AttrKind::Float(ty, bits.low_u128()) } else { AttrKind::Int(ty, bits) },
        )
    }

    /// The scalar of type `ty` with these bits, or the vector or tensor that is filled with it.
    pub fn splat(cx: &Context, ty: Type, bits: ApInt) -> Self {
        if ty.scalar_width().is_some() { Self::from_bits(cx, ty, bits) } else { Self::dense(cx, ty, [bits]) }
    }

    /// The vector or tensor of type `ty` with these elements, or filled with the only one.
    pub fn dense(cx: &Context, ty: Type, elements: impl IntoIterator<Item = ApInt>) -> Self {
        let data = elements.into_iter().flat_map(|element| element.to_le_bytes()).collect();
        Self::new(cx, AttrKind::Dense(Dense::new(cx, ty, data)))
    }

    /// A string.
    pub fn string(cx: &Context, text: &str) -> Self {
        Self::new(cx, AttrKind::String(cx.ident(text)))
    }

    /// A string of any bytes.
    pub fn bytes(cx: &Context, bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::string(cx, text),
            Err(_) => Self::new(cx, AttrKind::Bytes(bytes.into())),
        }
    }

    /// A type as a value.
    pub fn of_type(cx: &Context, ty: Type) -> Self {
        Self::new(cx, AttrKind::Type(ty))
    }

    /// `[elements]`
    pub fn array(cx: &Context, elements: &[Attr]) -> Self {
        Self::new(cx, AttrKind::Array(elements.into()))
    }

    /// `array<element: values>`
    pub fn dense_array(cx: &Context, element: Type, values: &[i64]) -> Self {
        Self::new(cx, AttrKind::DenseArray(element, values.into()))
    }

    /// A dictionary; the keys must differ.
    pub fn dict(cx: &Context, entries: impl IntoIterator<Item = (Ident, Attr)>) -> Self {
        let mut entries: Box<[_]> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.as_str(cx));
        Self::new(cx, AttrKind::Dict(entries))
    }

    /// `affine_map<map>`
    pub fn affine_map(cx: &Context, map: AffineMap) -> Self {
        Self::new(cx, AttrKind::AffineMap(map))
    }

    /// `@name`
    pub fn symbol(cx: &Context, name: Ident) -> Self {
        Self::new(cx, AttrKind::Symbol(SmallVec::from_slice(&[name])))
    }

    /// An attribute of a dialect.
    pub fn dialect(cx: &Context, def: &'static ParametricDef, params: &[Param]) -> Self {
        Self::new(cx, AttrKind::Dialect(Parametric::new(def, params)))
    }

    /// The type of a number or of constant elements.
    pub fn ty(self, cx: &Context) -> Option<Type> {
        match self.kind(cx) {
            AttrKind::Int(ty, _) | AttrKind::Float(ty, _) | AttrKind::Dense(Dense { ty, .. }) => Some(*ty),
            AttrKind::TypedString(_, ty) | AttrKind::DenseStrings(ty, _) | AttrKind::Sparse { ty, .. } => {
                Some(*ty)
            }
            AttrKind::Resource(resource) => Some(resource.ty),
            AttrKind::Opaque(_, ty) => *ty,
            _ => None,
        }
    }

    /// The value of an integer.
    #[inline]
    pub fn as_int(self, cx: &Context) -> Option<&ApInt> {
        if let AttrKind::Int(_, value) = self.kind(cx) { Some(value) } else { None }
    }

    /// The value of an integer, read as signed, if it fits.
    pub fn as_i64(self, cx: &Context) -> Option<i64> {
        self.as_int(cx)?.to_i64()
    }

    /// The bits of an integer or a float, or of every element of a vector or tensor filled with one.
    pub fn splat_bits(self, cx: &Context) -> Option<ApInt> {
        match self.kind(cx) {
            AttrKind::Int(_, value) => Some(value.clone()),
            AttrKind::Float(ty, bits) => Some(ApInt::from_u128(ty.scalar_width()?, *bits)),
            AttrKind::Dense(dense) => {
                dense.element(cx, 0).filter(|first| first.width().div_ceil(8) as usize == dense.data.len())
            }
            _ => None,
        }
    }

    /// The text of a string that is valid UTF-8.
    pub fn as_str(self, cx: &Context) -> Option<&str> {
        if let AttrKind::String(text) = self.kind(cx) { Some(text.as_str(cx)) } else { None }
    }

    /// The bytes of any string.
    pub fn as_bytes(self, cx: &Context) -> Option<&[u8]> {
        match self.kind(cx) {
            AttrKind::String(text) => Some(text.as_str(cx).as_bytes()),
            AttrKind::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The type that this attribute holds.
    pub fn as_type(self, cx: &Context) -> Option<Type> {
        if let AttrKind::Type(ty) = self.kind(cx) { Some(*ty) } else { None }
    }

    /// The elements of `[...]`.
    pub fn as_array(self, cx: &Context) -> Option<&[Attr]> {
        if let AttrKind::Array(elements) = self.kind(cx) { Some(elements) } else { None }
    }

    /// The elements of `array<...>`.
    pub fn as_dense_array(self, cx: &Context) -> Option<&[i64]> {
        if let AttrKind::DenseArray(_, values) = self.kind(cx) { Some(values) } else { None }
    }

    /// The elements of `dense<...>`.
    pub fn as_dense(self, cx: &Context) -> Option<&Dense> {
        if let AttrKind::Dense(dense) = self.kind(cx) { Some(dense) } else { None }
    }

    /// The map in `affine_map<...>`.
    pub fn as_affine_map(self, cx: &Context) -> Option<&AffineMap> {
        if let AttrKind::AffineMap(map) = self.kind(cx) { Some(map) } else { None }
    }

    /// The set in `affine_set<...>`.
    pub fn as_affine_set(self, cx: &Context) -> Option<&AffineSet> {
        if let AttrKind::AffineSet(set) = self.kind(cx) { Some(set) } else { None }
    }

    /// The entries of a dictionary.
    pub fn as_dict(self, cx: &Context) -> Option<&[(Ident, Attr)]> {
        if let AttrKind::Dict(entries) = self.kind(cx) { Some(entries) } else { None }
    }

    /// The names in a symbol reference, outermost first.
    pub fn as_symbol(self, cx: &Context) -> Option<&[Ident]> {
        if let AttrKind::Symbol(path) = self.kind(cx) { Some(path) } else { None }
    }

    /// The parameters, if this attribute is an instance of `def`.
    pub fn as_dialect<'a>(self, cx: &'a Context, def: &ParametricDef) -> Option<&'a [Param]> {
        if let AttrKind::Dialect(instance) = self.kind(cx) { instance.params_of(def) } else { None }
    }

    /// The value of `key`, if this is a dictionary that has it.
    pub fn get(self, cx: &Context, key: &str) -> Option<Attr> {
        self.as_dict(cx)?.iter().find(|(name, _)| name.as_str(cx) == key).map(|&(_, value)| value)
    }

    /// The dictionary `dict` with `key` set to `value`, or without it. An absent dictionary is empty.
    pub fn dict_with(cx: &Context, dict: Option<Attr>, key: &str, value: Option<Attr>) -> Self {
        let key = cx.ident(key);
        let entries = dict.and_then(|dict| dict.as_dict(cx)).unwrap_or_default();
        let others = entries.iter().copied().filter(|&(name, _)| name != key);
        Self::dict(cx, others.chain(value.map(|value| (key, value))))
    }
}
