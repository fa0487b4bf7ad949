//! The contents of a register: bits, and which of them are undefined.
//!
//! There are two kinds of bad value. Undefined bits are tracked one by one. Poison is a property of a whole scalar,
//! or of a lane: all its bits are undefined, in all its registers, and so are those of whatever is computed from it.

use crate::integer::{extend, mask};

/// What undefined bits read as. It is not zero, so that code which forgets to initialize gets a wrong answer.
pub(crate) const GARBAGE: u64 = 0xcdcd_cdcd_cdcd_cdcd;

/// The bit of an origin that marks poison. It is the highest that a byte's shadow has room for.
pub(crate) const POISON: u32 = 1 << 23;

/// The contents of a register. Bits above the width of its value are clear in both words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub bits: u64,
    pub undefined: u64,
    /// Where the undefined bits came from, if there are any, and whether they are [`POISON`].
    pub origin: u32,
    /// Whether they may be padding: they were loaded along with defined bits, and nothing was computed from them.
    pub may_be_padding: bool,
}

impl Cell {
    #[inline(always)]
    pub(crate) fn known(bits: u64) -> Self {
        Self { bits, undefined: 0, origin: 0, may_be_padding: false }
    }

    /// `width` bits that are all undefined.
    pub(crate) fn spoilt(bits: u64, width: u8, origin: u32) -> Self {
        Self { bits, undefined: mask(width), origin, may_be_padding: false }
    }

    #[inline(always)]
    pub(crate) fn is_poison(self) -> bool {
        self.undefined != 0 && self.origin & POISON != 0
    }

    /// The one of the two that a result takes its origin from: the first that is poison, or else undefined.
    #[inline(always)]
    pub(crate) fn worse(self, other: Self) -> Self {
        if self.is_poison() || self.undefined != 0 && !other.is_poison() { self } else { other }
    }

    /// A result of `width` bits that is computed from `source`, and has these undefined bits unless that is poison.
    #[inline(always)]
    pub(crate) fn derived(bits: u64, undefined: u64, width: u8, source: Self) -> Self {
        let undefined = if source.is_poison() { mask(width) } else { undefined };
        Self { bits, undefined, origin: source.origin, may_be_padding: false }
    }

    /// A result that is all undefined if any bit of `a` or `b` is.
    #[inline(always)]
    pub(crate) fn mixed(bits: u64, width: u8, a: Self, b: Self) -> Self {
        if a.undefined | b.undefined == 0 {
            Self::known(bits)
        } else {
            Self::spoilt(bits, width, a.worse(b).origin)
        }
    }

    #[inline(always)]
    pub(crate) fn resized(self, signed: bool, from: u8, to: u8) -> Self {
        let resize = |word| if signed { extend(word, from) as u64 } else { word } & mask(to);
        if self.undefined == 0 {
            return Self::known(resize(self.bits));
        }
        Self::derived(resize(self.bits), resize(self.undefined), to, self)
    }

    #[inline(always)]
    pub(crate) fn select(self, width: u8, yes: Self, no: Self) -> Self {
        let chosen = if self.bits != 0 { yes } else { no };
        if self.undefined == 0 {
            return chosen;
        }
        let undefined = (yes.bits ^ no.bits) | yes.undefined | no.undefined;
        Self::derived(chosen.bits, undefined, width, self.worse(yes).worse(no))
    }

    /// Whether all its undefined bits, if it has any, may be padding.
    pub(crate) fn is_defined_but_for_padding(self) -> bool {
        self.undefined == 0 || self.may_be_padding
    }
}
