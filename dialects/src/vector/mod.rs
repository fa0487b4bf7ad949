//! The `vector` dialect.

use kopt_ir::Dialect;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect::new("vector", "", &[]);
