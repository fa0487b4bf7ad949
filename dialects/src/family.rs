//! Families: ops of one shape that a pass tells apart with a `match`, through `Body::family`.

/// Declares an enum with a variant for each of the ops of the same names, which list it under `#[family]`.
macro_rules! family {
    ($(#[$meta:meta])* pub enum $name:ident { $($op:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum $name {
            $(#[doc = concat!("[`", stringify!($op), "`]")] $op,)+
        }

        impl $name {
            /// Every member.
            pub const ALL: &'static [Self] = &[$(Self::$op),+];
            /// The declaration of every member, for the dialect's list.
            pub const DEFS: &'static [&'static kopt_ir::OpDef] = &[$($op::DEF),+];

            /// The declaration of this member.
            pub fn def(self) -> &'static kopt_ir::OpDef {
                Self::DEFS[self as usize]
            }
        }
    };
}

pub(crate) use family;
