//! The `memref` dialect.

use kopt_ir::Dialect;

/// The `memref` dialect.
pub static DIALECT: Dialect = Dialect::new("memref", "", &[]);
