//! The IR of kopt: operations, text, verifier, rewriting and the pass manager.

mod attrs;
mod context;
mod diagnostic;
mod int;
mod interner;
mod location;
mod parametric;
mod registry;
mod source;
pub mod text;
mod types;

pub use attrs::*;
pub use context::{Context, Ident};
pub use diagnostic::{Diagnostic, DiagnosticData, Result, Severity};
pub use int::ApInt;
pub use location::{Frame, Loc, LocKind};
pub use parametric::*;
pub use registry::Registry;
pub use source::{MAX_SOURCE_BYTES, Source};
pub use types::*;
