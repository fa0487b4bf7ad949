//! The `index` dialect.

use kopt_ir::Dialect;

/// The `index` dialect.
pub static DIALECT: Dialect = Dialect::new("index", "", &[]);
