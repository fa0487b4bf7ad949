//! The drivers that apply rewrites: greedily to a fixed point, or once to convert types.

mod convert;
mod greedy;

pub use convert::{Conversion, Converter, convert};
pub use greedy::{Constants, Greedy, rewrite_greedily};
