//! Loops, conditions and subscripts that are affine functions of their operands, as in upstream MLIR.
//!
//! The operands of a map are its dimensions and then its symbols. A symbol has one value throughout the function;
//! a dimension may also follow the induction variables of `affine` loops. `lower-affine` removes the dialect.

mod apply;
mod control;
mod control_patterns;
mod flatten;
mod index;
mod index_patterns;
mod memory;
mod ranges;
mod scope;
mod syntax;
mod value_map;

pub use apply::*;
pub use control::*;
pub use index::*;
use kopt_ir::{Dialect, ops};
pub use memory::*;
pub use scope::can_be_inlined_at;
pub use value_map::ValueMap;

/// The `affine` dialect.
pub static DIALECT: Dialect = Dialect::new(
    "affine",
    "Loops, conditions and subscripts that are affine functions of their operands.",
    &[
        ops![Apply, Min, Max, DelinearizeIndex, LinearizeIndex],
        ops![For, Parallel, If, Yield],
        ops![Load, Store, VectorLoad, VectorStore, Prefetch],
    ],
);
