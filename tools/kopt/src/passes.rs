//! The general passes as types, for [`Pipeline::pass`](crate::ir::pass::Pipeline::pass). Every other
//! pass is named in the text of a pipeline.

pub use kopt_passes::memory::Mem2Reg;
pub use kopt_passes::scalar::{Canonicalize, Cse, Inline, Sccp, SymbolDce};
