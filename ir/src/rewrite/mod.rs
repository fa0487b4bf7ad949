//! Rewrite [rules](macro@rules), and the drivers that apply rewrites: greedily to a fixed point, or once to convert
//! types.

mod convert;
mod greedy;
mod rule;
#[doc(hidden)]
pub mod support;

pub use convert::{Conversion, Converter, convert};
pub use greedy::{Constants, Greedy, rewrite_greedily};
pub use kopt_macros::rules;
pub use rule::{Literal, Pattern, Rule, Rules};
