//! The pointer type, the sizes of values in memory, and what parameters state about pointers.

use kopt_ir::{
    Attr, Body, Context, Op, Param, ParamDef, ParamKind, ParametricDef, Type, Value, constraints,
    keyword_enum,
};

keyword_enum! {
    /// A kind of memory.
    pub enum Space("mem.space", Angled) {
        /// Any of the others; which one is known at run time.
        Generic = "generic",
        /// Shared by the whole launch, and with the host.
        Global = "global",
        /// Shared by one workgroup.
        Workgroup = "workgroup",
        /// One work-item's stack.
        Private = "private",
        /// Like global, but never written during a launch.
        Constant = "constant",
        /// A kernel's by-value parameters; read-only.
        Param = "param",
    }
}

/// `!mem.ptr<global>`
pub static PTR: ParametricDef = ParametricDef::new(
    "mem.ptr",
    "The address of a byte in one kind of memory. It takes 8 bytes itself.",
    &[ParamDef::bare(ParamKind::Keyword(Space::KEYWORDS))],
);

impl Space {
    /// The type of pointers into this space.
    pub fn ptr(self, cx: &Context) -> Type {
        Type::dialect(cx, &PTR, &[Param::Int(self as i64)])
    }

    /// The space that `ty` points into, if it is a pointer type.
    #[inline]
    pub fn of_type(cx: &Context, ty: Type) -> Option<Self> {
        ty.as_dialect(cx, &PTR).map(|params| Self::ALL[params[0].int() as usize])
    }

    /// The space that `value` points into, if it is a pointer.
    #[inline]
    pub fn of(ir: &Body, value: Value) -> Option<Self> {
        Self::of_type(ir, ir.ty(value))
    }
}

constraints! {
    pub Ptr "a pointer" = |cx, ty| Space::of_type(cx, ty).is_some();
    pub GenericPtr "a generic pointer" = only |cx| Space::Generic.ptr(cx);
    pub PrivatePtr "a private pointer" = only |cx| Space::Private.ptr(cx);
    pub WorkgroupPtr "a workgroup pointer" = only |cx| Space::Workgroup.ptr(cx);
    pub Storable "a number, a pointer or a one-dimensional vector" = |cx, ty| size_of(cx, ty).is_some();
}

/// The bytes that a load or store of type `ty` touches: the fewest that hold its bits, little-endian.
/// Each lane of a vector takes whole bytes.
pub fn size_of(cx: &Context, ty: Type) -> Option<u64> {
    if let Some(width) = ty.scalar_width() {
        return Some(width.div_ceil(8).into());
    }
    match ty.lanes(cx) {
        Some(lanes) => u64::from(ty.scalar(cx).scalar_width()?.div_ceil(8)).checked_mul(lanes as u64),
        None => Space::of_type(cx, ty).map(|_| 8),
    }
}

/// The alignment of what lies `offset` bytes from an address with the alignment `align`.
pub fn align_at(align: u64, offset: impl Into<i128>) -> u64 {
    1 << (align | offset.into() as u64 | 1 << 63).trailing_zeros()
}

/// The unit attribute of a parameter through which alone its memory is reached during the call.
pub const NO_ALIAS: &str = "mem.noalias";
/// The unit attribute of a parameter that is not written through.
pub const READ_ONLY: &str = "mem.readonly";
/// The `i64` attribute of a parameter whose address is a multiple of it.
pub const ALIGN: &str = "mem.align";

/// `#mem.by_value<size = 16, align = 8>`
pub static BY_VALUE: ParametricDef = ParametricDef::new(
    "mem.by_value",
    "Marks a kernel's `!mem.ptr<param>` parameter as the address of so many bytes that the launch passes.",
    &[ParamDef::labelled("size", ParamKind::Int), ParamDef::labelled("align", ParamKind::Int)],
);

/// The layout of a kernel parameter that is passed by value. Other functions get the address of a copy.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ByValue {
    /// In bytes.
    pub size: u64,
    /// In bytes.
    pub align: u64,
}

impl ByValue {
    /// The name of the parameter's attribute.
    pub const KEY: &str = "mem.by_value";

    /// The layout of the parameter of `function` at `position`, if it is passed by value.
    pub fn of(ir: &Body, function: Op, position: usize) -> Option<Self> {
        let params = ir.arg_attr(function, position, Self::KEY)?.as_dialect(ir, &BY_VALUE)?;
        Some(Self { size: params[0].int() as u64, align: params[1].int() as u64 })
    }

    /// The position of the by-value parameter of `ir` that `pointer` points into, and how far.
    pub fn place_of(ir: &Body, pointer: Value) -> Option<(usize, u64)> {
        let (base, offset) = super::base_and_offset(ir, pointer);
        let position = ir.entry_position(base)?;
        Self::of(ir, ir.root(), position)?;
        Some((position, offset.try_into().ok()?))
    }

    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        Attr::dialect(cx, &BY_VALUE, &[Param::Int(self.size as i64), Param::Int(self.align as i64)])
    }
}
