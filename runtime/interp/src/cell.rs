//! The contents of a register: bits, and which of them are undefined.

use crate::integer::{extend, mask};

/// What undefined bits read as. It is not zero, so that code which forgets to initialize gets a wrong answer.
pub(crate) const GARBAGE: u64 = 0xcdcd_cdcd_cdcd_cdcd;

/// The contents of a register. Bits above the width of its value are clear in both words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub bits: u64,
    pub undefined: u64,
    /// Where the undefined bits came from, if there are any.
    pub origin: u32,
    /// Whether they may be padding: they were loaded along with defined bits, and nothing was computed from them.
    pub may_be_padding: bool,
}

impl Cell {
    #[inline(always)]
    pub(crate) fn known(bits: u64) -> Self {
        Self { bits, ..Self::default() }
    }

    /// A result of `a` and `b` with these undefined bits.
    #[inline(always)]
    pub(crate) fn derived(bits: u64, undefined: u64, a: Self, b: Self) -> Self {
        let origin = if a.undefined != 0 { a.origin } else { b.origin };
        Self { bits, undefined, origin, may_be_padding: false }
    }

    /// A result that is all undefined if any bit of `a` or `b` is.
    #[inline(always)]
    pub(crate) fn mixed(bits: u64, width: u8, a: Self, b: Self) -> Self {
        Self::derived(bits, if a.undefined | b.undefined == 0 { 0 } else { mask(width) }, a, b)
    }

    #[inline(always)]
    pub(crate) fn resized(self, signed: bool, from: u8, to: u8) -> Self {
        let resize = |word| if signed { extend(word, from) as u64 } else { word } & mask(to);
        Self::derived(resize(self.bits), resize(self.undefined), self, self)
    }

    #[inline(always)]
    pub(crate) fn select(self, yes: Self, no: Self) -> Self {
        let chosen = if self.bits != 0 { yes } else { no };
        if self.undefined == 0 {
            return chosen;
        }
        Self::derived(chosen.bits, (yes.bits ^ no.bits) | yes.undefined | no.undefined, self, self)
    }

    /// Whether all its undefined bits, if it has any, may be padding.
    pub(crate) fn is_defined_but_for_padding(self) -> bool {
        self.undefined == 0 || self.may_be_padding
    }
}
