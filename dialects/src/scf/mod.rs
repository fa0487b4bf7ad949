//! The `scf` dialect.

use kopt_ir::Dialect;

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect::new("scf", "", &[]);
