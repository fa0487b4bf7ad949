//! Types. Scalars are encoded in the id itself, so the commonest questions need no context.

use smallvec::SmallVec;

use crate::{Attr, Context, Opaque, Param, Parametric, ParametricDef};

/// The size of a dimension, stride or offset that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

/// The widest integer type, in bits.
pub const MAX_INT_WIDTH: u32 = (1 << 24) - 1;

/// The sizes of a shaped type's dimensions.
pub type Shape = SmallVec<[i64; 4]>;

/// A short list of types.
pub type Types = SmallVec<[Type; 4]>;

/// A type; two are equal exactly if their ids are.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Type(pub(crate) u32);

const TAG: u32 = 3 << 30;
const INTEGER: u32 = 1 << 30;
const FLOAT: u32 = 2 << 30;
const SINGLETON: u32 = 3 << 30;
const SIGNEDNESS_SHIFT: u32 = 24;

/// Whether an integer type says how its top bit is read. Only signless ones reach arithmetic.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Signedness {
    /// `i32`
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

macro_rules! float_kinds {
    ($($kind:ident $keyword:literal $width:literal,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $keyword, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The type's name in text.
            pub const fn keyword(self) -> &'static str {
                match self { $(Self::$kind => $keyword,)* }
            }

            /// The number of bits in a value.
            pub const fn width(self) -> u32 {
                match self { $(Self::$kind => $width,)* }
            }
        }
    };
}

float_kinds! {
    F32 "f32" 32,
    F64 "f64" 64,
    F16 "f16" 16,
    BF16 "bf16" 16,
    TF32 "tf32" 19,
    F80 "f80" 80,
    F128 "f128" 128,
    F8E5M2 "f8E5M2" 8,
    F8E4M3 "f8E4M3" 8,
    F8E4M3FN "f8E4M3FN" 8,
    F8E5M2FNUZ "f8E5M2FNUZ" 8,
    F8E4M3FNUZ "f8E4M3FNUZ" 8,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8,
    F8E3M4 "f8E3M4" 8,
    F8E8M0FNU "f8E8M0FNU" 8,
    F6E2M3FN "f6E2M3FN" 6,
    F6E3M2FN "f6E3M2FN" 6,
    F4E2M1FN "f4E2M1FN" 4,
}

/// What a type is made of.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum TypeKind {
    /// See [`Type::int_width`] and [`Type::signedness`].
    Integer,
    /// See [`Type::float_kind`].
    Float,
    /// `index`
    Index,
    /// `none`
    None,
    /// `(i32) -> f32`
    Function(FunctionType),
    /// `vector<4xf32>`
    Vector(VectorType),
    /// `memref<?xf32>`
    MemRef(MemRefType),
    /// `tensor<?xf32>`
    Tensor(TensorType),
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Types),
    /// A type of a registered dialect.
    Dialect(Parametric),
    /// A type of an unregistered dialect.
    Opaque(Opaque),
}

/// The signature of a function.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct FunctionType {
    /// The parameters.
    pub inputs: Types,
    /// The results.
    pub results: Types,
}

/// A vector of a fixed shape.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct VectorType {
    /// The sizes, none of them dynamic.
    pub shape: Shape,
    /// Bit `i` is set if dimension `i` is scalable.
    pub scalable: u64,
    /// The type of a lane.
    pub element: Type,
}

/// A reference to a multi-dimensional buffer.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct MemRefType {
    /// The sizes, or `None` if the rank is unknown.
    pub shape: Option<Shape>,
    /// The type of an element.
    pub element: Type,
    /// A strided layout or an affine map; `None` is the row-major layout.
    pub layout: Option<Attr>,
    /// Where the buffer lives; `None` is the default memory.
    pub space: Option<Attr>,
}

/// An immutable multi-dimensional value.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct TensorType {
    /// The sizes, or `None` if the rank is unknown.
    pub shape: Option<Shape>,
    /// The type of an element.
    pub element: Type,
    /// Extra information, such as a sparse format.
    pub encoding: Option<Attr>,
}

impl Type {
    /// `i1`
    pub const I1: Self = Self::int(1);
    /// `i8`
    pub const I8: Self = Self::int(8);
    /// `i16`
    pub const I16: Self = Self::int(16);
    /// `i32`
    pub const I32: Self = Self::int(32);
    /// `i64`
    pub const I64: Self = Self::int(64);
    /// `f16`
    pub const F16: Self = Self::float(FloatKind::F16);
    /// `bf16`
    pub const BF16: Self = Self::float(FloatKind::BF16);
    /// `f32`
    pub const F32: Self = Self::float(FloatKind::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatKind::F64);
    /// `index`, which has 64 bits on every target.
    pub const INDEX: Self = Self(SINGLETON);
    /// `none`
    pub const NONE: Self = Self(SINGLETON + 1);

    /// The signless integer of `width` bits, at most [`MAX_INT_WIDTH`].
    pub const fn int(width: u32) -> Self {
        Self::integer(width, Signedness::Signless)
    }

    /// An integer of `width` bits, at most [`MAX_INT_WIDTH`].
    pub const fn integer(width: u32, signedness: Signedness) -> Self {
        assert!(width <= MAX_INT_WIDTH);
        Self(INTEGER | (signedness as u32) << SIGNEDNESS_SHIFT | width)
    }

    /// A floating-point type.
    pub const fn float(kind: FloatKind) -> Self {
        Self(FLOAT | kind as u32)
    }

    /// Interns a type that is not a scalar.
    pub fn new(cx: &Context, kind: TypeKind) -> Self {
        use TypeKind::{Float, Index, Integer, None};
        assert!(!matches!(kind, Integer | Float | Index | None), "scalars have their own constructors");
        Self(cx.0.types.intern_value(kind))
    }

    /// `(inputs) -> results`
    pub fn function(cx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self::new(cx, TypeKind::Function(FunctionType { inputs: inputs.into(), results: results.into() }))
    }

    /// The one-dimensional vector of `lanes` elements.
    pub fn vector(cx: &Context, lanes: usize, element: Type) -> Self {
        let shape = Shape::from_slice(&[lanes as i64]);
        Self::new(cx, TypeKind::Vector(VectorType { shape, scalable: 0, element }))
    }

    /// A type of a dialect.
    pub fn dialect(cx: &Context, def: &'static ParametricDef, params: &[Param]) -> Self {
        Self::new(cx, TypeKind::Dialect(Parametric::new(def, params)))
    }

    /// What this type is made of.
    #[inline]
    pub fn kind(self, cx: &Context) -> &TypeKind {
        match self.0 & TAG {
            INTEGER => &TypeKind::Integer,
            FLOAT => &TypeKind::Float,
            SINGLETON if self == Self::INDEX => &TypeKind::Index,
            SINGLETON => &TypeKind::None,
            _ => cx.0.types.get(self.0),
        }
    }

    /// The width of an integer type; `index` is not one.
    #[inline]
    pub const fn int_width(self) -> Option<u32> {
        if self.0 & TAG == INTEGER { Some(self.0 & MAX_INT_WIDTH) } else { None }
    }

    /// The width of an integer type or of `index`.
    #[inline]
    pub const fn int_or_index_width(self) -> Option<u32> {
        if self.0 == Self::INDEX.0 { Some(64) } else { self.int_width() }
    }

    /// The width of an integer, index or floating-point type.
    #[inline]
    pub fn scalar_width(self) -> Option<u32> {
        self.int_or_index_width().or_else(|| self.float_kind().map(FloatKind::width))
    }

    /// The signedness of an integer type.
    #[inline]
    pub fn signedness(self) -> Option<Signedness> {
        use Signedness::{Signed, Signless, Unsigned};
        self.int_width().map(|_| [Signless, Signed, Unsigned][(self.0 >> SIGNEDNESS_SHIFT & 3) as usize])
    }

    /// Whether this is a signless integer type.
    #[inline]
    pub const fn is_int(self) -> bool {
        self.0 & !MAX_INT_WIDTH == INTEGER
    }

    /// Whether this is a floating-point type.
    #[inline]
    pub const fn is_float(self) -> bool {
        self.0 & TAG == FLOAT
    }

    /// The format of a floating-point type.
    #[inline]
    pub fn float_kind(self) -> Option<FloatKind> {
        self.is_float().then(|| FloatKind::ALL[(self.0 & !TAG) as usize])
    }

    /// The signature, if this is a function type.
    #[inline]
    pub fn as_function(self, cx: &Context) -> Option<&FunctionType> {
        if let TypeKind::Function(function) = self.kind(cx) { Some(function) } else { None }
    }

    /// The parts of a vector type.
    #[inline]
    pub fn as_vector(self, cx: &Context) -> Option<&VectorType> {
        if let TypeKind::Vector(vector) = self.kind(cx) { Some(vector) } else { None }
    }

    /// The parts of a memref type.
    #[inline]
    pub fn as_memref(self, cx: &Context) -> Option<&MemRefType> {
        if let TypeKind::MemRef(memref) = self.kind(cx) { Some(memref) } else { None }
    }

    /// The parameters, if this type is an instance of `def`.
    pub fn as_dialect<'a>(self, cx: &'a Context, def: &ParametricDef) -> Option<&'a [Param]> {
        if let TypeKind::Dialect(instance) = self.kind(cx) { instance.params_of(def) } else { None }
    }

    /// The number of lanes of a one-dimensional vector of fixed length.
    pub fn lanes(self, cx: &Context) -> Option<usize> {
        let vector = self.as_vector(cx)?;
        (vector.shape.len() == 1 && vector.scalable == 0).then(|| vector.shape[0] as usize)
    }

    /// The sizes of a vector, or of a tensor or memref of known rank.
    #[inline]
    pub fn shape(self, cx: &Context) -> Option<&[i64]> {
        match self.kind(cx) {
            TypeKind::Vector(vector) => Some(&vector.shape),
            TypeKind::Tensor(tensor) => tensor.shape.as_deref(),
            TypeKind::MemRef(memref) => memref.shape.as_deref(),
            _ => None,
        }
    }

    /// The number of elements of a static shape, if it fits 64 bits.
    pub fn element_count(self, cx: &Context) -> Option<u64> {
        self.shape(cx)?.iter().try_fold(1u64, |count, &size| count.checked_mul(size.try_into().ok()?))
    }

    /// The element type of a vector, tensor or memref.
    #[inline]
    pub fn element(self, cx: &Context) -> Option<Type> {
        match self.kind(cx) {
            TypeKind::Vector(VectorType { element, .. })
            | TypeKind::Tensor(TensorType { element, .. })
            | TypeKind::MemRef(MemRefType { element, .. }) => Some(*element),
            _ => None,
        }
    }

    /// What an elementwise op works on: the element of a vector or tensor, or else the type itself.
    #[inline]
    pub fn scalar(self, cx: &Context) -> Type {
        if self.0 & TAG == 0 { self.scalar_of_interned(cx) } else { self }
    }

    fn scalar_of_interned(self, cx: &Context) -> Type {
        match self.kind(cx) {
            TypeKind::Vector(VectorType { element, .. }) | TypeKind::Tensor(TensorType { element, .. }) => {
                *element
            }
            _ => self,
        }
    }

    /// The type of the same shape whose [`scalar`](Self::scalar) is `element`.
    pub fn with_scalar(self, cx: &Context, element: Type) -> Type {
        match self.kind(cx) {
            TypeKind::Vector(vector) => {
                Self::new(cx, TypeKind::Vector(VectorType { element, ..vector.clone() }))
            }
            TypeKind::Tensor(tensor) => {
                Self::new(cx, TypeKind::Tensor(TensorType { element, ..tensor.clone() }))
            }
            _ => element,
        }
    }
}
