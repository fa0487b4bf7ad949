//! The description of a target, as plain data; and the ops that only one target understands.

mod description;
mod features;
pub mod nvvm;
mod ops;

pub use description::{Arch, Target, is_subgroup_size};
pub use features::{Feature, Features};
use kopt_ir::Dialect;
pub use kopt_workarounds::Workaround;
pub use ops::*;

/// The `target` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&description::DESCRIPTION],
    enums: &[Arch::DEF],
    ..Dialect::new("target", "The target's description, its intrinsics and inline assembly.", &[ops::OPS])
};
