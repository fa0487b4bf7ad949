//! The IR of kopt: operations, types, attributes and locations; their text and verifier; the
//! drivers that rewrite them; and the pass manager. It knows no dialect but [`builtin`].
//!
//! A [`Body`] holds one module or function, a [`Builder`] adds ops to it, and [`op`](macro@op)
//! declares new kinds of op.

// The macros name this crate by the name that its users have for it.
extern crate self as kopt_ir;

mod attrs;
mod body;
mod builder;
pub mod builtin;
mod context;
mod diagnostic;
mod diagnostic_code;
mod dominance;
mod function;
mod int;
mod interner;
mod location;
mod op;
mod parallel;
mod parametric;
pub mod pass;
mod registry;
pub mod rewrite;
mod source;
mod symbols;
pub mod text;

mod types;
mod verify;

pub use attrs::*;
pub use body::{
    Block, Body, Def, Edge, Id, IdMap, IdRange, Ids, Mapping, Op, OpState, Point, Region, Use, Value, Values,
    Version, Walk,
};
pub use builder::{Builder, Rewrite};
pub use context::{Context, Ident};
pub use diagnostic::{Diagnostic, DiagnosticData, Result, Severity, nearest};
pub use diagnostic_code::Code;
pub use dominance::{Dominance, immediate_dominators};
pub use int::ApInt;
pub use kopt_macros::{op, pass};
pub use location::{Frame, Loc, LocKind};
pub use op::*;
pub use parallel::{STACK_BYTES, catch_panic, on_each_thread};
pub use parametric::*;
pub use registry::{Dialect, Registry};
pub use source::{MAX_SOURCE_BYTES, Source, to_utf8};
pub use symbols::{Scope, SymbolTable};
pub use types::*;
#[doc(hidden)]
pub use {bitflags, smallvec};
