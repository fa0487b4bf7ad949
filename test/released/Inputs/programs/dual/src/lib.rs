//! Dual numbers: a value with its derivative, so that evaluating a function also differentiates it.
//!
//! This is an outside dialect. It uses kopt's public API alone; `docs/writing-a-dialect.md` walks through it.

mod lower;
mod number;
mod ops;

use kopt::ir::{Dialect, Registry, ops};

static DIALECT: Dialect = Dialect {
    types: &[&number::TYPE],
    attrs: &[&number::LITERAL],
    constant: Some(ops::materialize),
    ..Dialect::new("dual", "Dual numbers.", &[ops![ops::Constant, ops::Make, ops::Split, ops::Add, ops::Mul]])
};

/// kopt's dialects and passes, and ours.
pub fn registry() -> Registry {
    kopt::registry().with_dialect(&DIALECT).with_pass::<lower::LowerDual>()
}

/// The manual's Rust examples are run as this crate's: it depends on `kopt` alone, as their readers do.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
