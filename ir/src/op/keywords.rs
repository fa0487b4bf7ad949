//! Properties that are one keyword out of a list, or a set of them.

use crate::Type;

/// The keywords of an enum or of a set of flags.
#[derive(PartialEq, Eq, Hash, Debug)]
pub struct EnumDef {
    /// The attribute's name with its dialect, such as `arith.fastmath`.
    pub name: &'static str,
    /// Each keyword with its number or bits. A keyword for several flags comes before its parts.
    pub keywords: &'static [(&'static str, u32)],
    /// Whether keywords combine, as `a, b`; the empty set is `none`.
    pub is_flags: bool,
    /// What is printed between flags.
    pub separator: &'static str,
    /// How the generic form writes a value.
    pub attr: EnumAttr,
}

/// How the generic form writes a keyword.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum EnumAttr {
    /// `#arith.fastmath<fast>`
    Angled,
    /// `#gpu<dim x>`
    Spaced,
    /// `2 : i64`
    Number(Type),
}

/// Declares an enum whose variants are keywords, numbered from 0, for use as a property.
///
/// ```
/// kopt_ir::keyword_enum! {
///     /// An axis.
///     pub enum Axis("demo.axis", Angled) { X = "x", Y = "y" }
/// }
/// assert_eq!(Axis::from_keyword("y"), Some(Axis::Y));
/// ```
#[macro_export]
macro_rules! keyword_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident($attr:literal, $($style:tt)+) {
        $($(#[$variant_meta:meta])* $variant:ident = $keyword:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        $vis enum $name {
            $(#[doc = concat!("`", $keyword, "`")] #[doc = ""] $(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every variant, in the order of their numbers.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// The keyword of every variant.
            pub const KEYWORDS: &'static [&'static str] = &[$($keyword),+];
            /// The declaration, for a dialect's list.
            pub const DEF: &'static $crate::EnumDef = &$crate::EnumDef {
                name: $attr,
                keywords: &[$(($keyword, Self::$variant as u32)),+],
                is_flags: false,
                separator: "",
                attr: $crate::EnumAttr::$($style)+,
            };

            /// How text spells this variant.
            pub fn keyword(self) -> &'static str {
                Self::KEYWORDS[self as usize]
            }

            /// The variant that text spells so.
            pub fn from_keyword(keyword: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.keyword() == keyword)
            }
        }

        impl $crate::PropertyValue for $name {
            type Value<'a> = Self;
            const KIND: $crate::PropertyKind = $crate::PropertyKind::Enum(Self::DEF);

            #[inline]
            fn pack(_: &$crate::Context, value: Self) -> $crate::Word {
                $crate::Word(value as u32)
            }

            #[inline]
            fn unpack(_: &$crate::Context, word: $crate::Word) -> Self {
                Self::ALL[word.0 as usize]
            }
        }
    };
}

/// Declares a set of flags that are keywords, for use as a property whose default is the empty set.
/// They are printed with `", "` between them, unless `separator = "..."` follows the name.
///
/// ```
/// kopt_ir::keyword_flags! {
///     /// Overflow flags.
///     pub struct Wrap("demo.wrap") { NSW = 1, "nsw"; NUW = 2, "nuw"; }
/// }
/// assert!(Wrap::all().contains(Wrap::NUW));
/// ```
#[macro_export]
macro_rules! keyword_flags {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($attr:literal $(, separator = $separator:literal)?) {
        $($(#[doc = $doc:literal])* $flag:ident = $bits:expr, $keyword:literal;)+
    }) => {
        $crate::bitflags::bitflags! {
            $(#[$meta])*
            #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
            $vis struct $name: u32 {
                $(#[doc = concat!("`", $keyword, "`")] #[doc = ""] $(#[doc = $doc])* const $flag = $bits;)+
            }
        }

        impl $name {
            /// The declaration, for a dialect's list.
            pub const DEF: &'static $crate::EnumDef = &$crate::EnumDef {
                name: $attr,
                keywords: &[$(($keyword, $bits)),+],
                is_flags: true,
                separator: [$($separator,)? ", "][0],
                attr: $crate::EnumAttr::Angled,
            };
        }

        impl $crate::PropertyValue for $name {
            type Value<'a> = Self;
            const KIND: $crate::PropertyKind = $crate::PropertyKind::Flags(Self::DEF);
            const DEFAULT: $crate::Word = $crate::Word(0);

            #[inline]
            fn pack(_: &$crate::Context, value: Self) -> $crate::Word {
                $crate::Word(value.bits())
            }

            #[inline]
            fn unpack(_: &$crate::Context, word: $crate::Word) -> Self {
                Self::from_bits_retain(word.0)
            }
        }
    };
}
