//! The type, the attribute, and the arithmetic that folding and interpreting share.

use kopt::ir::{ApInt, Attr, Context, Param, ParamDef, ParamKind, ParametricDef, Type, constraints};

pub(crate) static TYPE: ParametricDef = ParametricDef::new("dual.number", "An `f32` and its slope.", &[]);

/// `#dual.literal<2.0 : f32, slope = 1.0 : f32>`
pub(crate) static LITERAL: ParametricDef = ParametricDef::new(
    "dual.literal",
    "A constant dual number.",
    &[ParamDef::bare(ParamKind::Attr), ParamDef::labelled("slope", ParamKind::Attr)],
);

constraints! {
    pub Number "a dual number" = only |cx| Type::dialect(cx, &TYPE, &[]);
    pub F32 "f32" = only |_| Type::F32;
}

#[derive(Clone, Copy)]
pub struct Dual {
    pub value: f32,
    pub slope: f32,
}

pub(crate) fn float_attr(cx: &Context, number: f32) -> Attr {
    Attr::from_bits(cx, Type::F32, ApInt::from_u64(32, number.to_bits().into()))
}

pub(crate) fn float_of(cx: &Context, attr: Attr) -> Option<f32> {
    let bits = attr.splat_bits(cx).filter(|_| attr.ty(cx) == Some(Type::F32))?;
    Some(f32::from_bits(bits.low_u64() as u32))
}

impl Dual {
    pub fn sum(self, other: Self) -> Self {
        Self { value: self.value + other.value, slope: self.slope + other.slope }
    }

    pub fn product(self, other: Self) -> Self {
        Self { value: self.value * other.value, slope: self.value * other.slope + self.slope * other.value }
    }

    pub fn of_attr(cx: &Context, attr: Attr) -> Option<Self> {
        let params = attr.as_dialect(cx, &LITERAL)?;
        Some(Self { value: float_of(cx, params[0].attr())?, slope: float_of(cx, params[1].attr())? })
    }

    pub fn attr(self, cx: &Context) -> Attr {
        Attr::dialect(cx, &LITERAL, &[self.value, self.slope].map(|part| Param::Attr(float_attr(cx, part))))
    }

    /// The interpreter lets a dialect lay its values out as it likes: here, the slope above the value.
    pub fn of_bits(bits: &ApInt) -> Self {
        Self {
            value: f32::from_bits(bits.low_u64() as u32),
            slope: f32::from_bits((bits.low_u64() >> 32) as u32),
        }
    }

    pub fn bits(self) -> ApInt {
        ApInt::from_u64(64, u64::from(self.slope.to_bits()) << 32 | u64::from(self.value.to_bits()))
    }
}
