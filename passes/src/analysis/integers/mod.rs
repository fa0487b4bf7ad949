//! What values an integer can have, in three abstract domains: intervals, known bits and small sets.

mod choices;
mod known_bits;
mod range;
mod ranges;

pub use choices::possible_sums;
pub use known_bits::KnownBits;
pub use range::Range;
pub use ranges::{Ranges, width_of};
