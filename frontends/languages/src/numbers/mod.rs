//! The arithmetic that the libraries and instruction sets of several languages have in common.

pub(crate) mod complex;
pub(crate) mod conversions;
pub(crate) mod float_library;
pub(crate) mod floats;
pub(crate) mod integer_library;
pub(crate) mod rounding;
