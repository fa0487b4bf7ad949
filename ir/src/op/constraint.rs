//! What the types of operands and results may be.

use crate::{Context, Type};

/// A set of types.
pub struct TypeConstraint {
    /// What it allows, to follow "must be".
    pub summary: &'static str,
    /// Whether a type is in the set.
    pub accepts: fn(&Context, Type) -> bool,
    /// The type, if the set has just one.
    pub only: Option<fn(&Context) -> Type>,
}

/// A marker for a set of types, as in `Operand<IntLike>`. Declare one with [`constraints!`](crate::constraints).
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which types an operand or result may have",
    label = "not a constraint",
    note = "use one from `accept`, such as `Any` or `IntLike`, or declare one with `constraints!`"
)]
pub trait Constraint {
    /// The set.
    const DEF: TypeConstraint;
}

/// Declares [`Constraint`]s: `Name "summary" = |cx, ty| test;`, or `Name "summary" = only |cx| type;`.
#[macro_export]
macro_rules! constraints {
    () => {};
    ($vis:vis $name:ident $summary:literal = only $make:expr; $($rest:tt)*) => {
        $crate::constraints!(@declare $vis $name $summary, |cx, ty| ty == ($make as fn(&$crate::Context) -> $crate::Type)(cx), Some($make));
        $crate::constraints!($($rest)*);
    };
    ($vis:vis $name:ident $summary:literal = $accepts:expr; $($rest:tt)*) => {
        $crate::constraints!(@declare $vis $name $summary, $accepts, None);
        $crate::constraints!($($rest)*);
    };
    (@declare $vis:vis $name:ident $summary:literal, $accepts:expr, $only:expr) => {
        #[doc = concat!("The constraint that a type is ", $summary, ".")]
        $vis struct $name;

        impl $crate::Constraint for $name {
            const DEF: $crate::TypeConstraint = $crate::TypeConstraint { summary: $summary, accepts: $accepts, only: $only };
        }
    };
}

/// The constraints on builtin types. A `...Like` one also allows vectors and tensors of its scalars.
pub mod accept {
    use crate::Type;

    constraints! {
        pub Any "any type" = |_, _| true;
        pub I1 "i1" = only |_| Type::I1;
        pub I8 "i8" = only |_| Type::I8;
        pub I32 "i32" = only |_| Type::I32;
        pub I64 "i64" = only |_| Type::I64;
        pub Index "index" = only |_| Type::INDEX;
        pub Int "a signless integer" = |_, ty| ty.is_int();
        pub IntOrIndex "a signless integer or index" = |_, ty| ty.is_int() || ty == Type::INDEX;
        pub Float "a float" = |_, ty| ty.is_float();
        pub Scalar "an integer, index or float" = |_, ty| ty.scalar_width().is_some();
        pub BoolLike "bool-like" = |cx, ty| ty.scalar(cx) == Type::I1;
        pub IntLike "signless-integer-like" = |cx, ty| ty.scalar(cx).is_int() || ty.scalar(cx) == Type::INDEX;
        pub FixedIntLike "signless-fixed-width-integer-like" = |cx, ty| ty.scalar(cx).is_int();
        pub FloatLike "floating-point-like" = |cx, ty| ty.scalar(cx).is_float();
        pub Vector "a vector" = |cx, ty| ty.as_vector(cx).is_some();
        pub MemRef "a ranked memref" = |cx, ty| ty.as_memref(cx).is_some_and(|memref| memref.shape.is_some());
        pub AnyMemRef "a ranked or unranked memref" = |cx, ty| ty.as_memref(cx).is_some();
        pub Function "a function type" = |cx, ty| ty.as_function(cx).is_some();
    }
}
