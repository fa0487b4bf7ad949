//! What a function's arithmetic does with subnormal numbers.

use kopt_ir::{Attr, AttrKind, Body, Op, Type, keyword_enum};

keyword_enum! {
    /// How a function treats the subnormal operands and results of one floating-point type. Loads, stores,
    /// negation and other moves of bits never flush.
    ///
    /// Linking lowers the mode of each function to the least of those that it may call, so inlining keeps it true.
    pub enum Subnormals("num.subnormals", Angled) {
        /// They are kept, as IEEE 754 says. This is the default.
        Keep = "keep",
        /// The source asks for zeros of the same sign in their place.
        Flush = "flush",
        /// The source language leaves the choice to the device.
        Either = "either",
    }
}

impl Subnormals {
    /// One type for each mode that a function has: `f32` has its own, and the other types share one.
    pub const TYPES: [Type; 2] = [Type::F32, Type::F64];

    /// The mode of `function` for the floating-point type `ty`.
    pub fn of(ir: &Body, function: Op, ty: Type) -> Self {
        match ir.attr(function, key(ty)).map(|mode| mode.kind(ir)) {
            Some(&AttrKind::Enum(def, mode)) if def == Self::DEF => Self::ALL[mode as usize],
            _ => Self::Keep,
        }
    }

    /// Makes this the mode of `function` for the floating-point type `ty`.
    pub fn apply(self, ir: &mut Body, function: Op, ty: Type) {
        let mode = (self != Self::Keep).then(|| Attr::new(ir, AttrKind::Enum(Self::DEF, self as u32)));
        ir.set_attr(function, key(ty), mode);
    }
}

fn key(ty: Type) -> &'static str {
    if ty == Type::F32 { "num.subnormals_f32" } else { "num.subnormals" }
}
