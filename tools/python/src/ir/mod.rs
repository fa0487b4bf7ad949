//! IR from Python: checked handles into a module, and passes that are Python functions.
//!
//! Every call leaves the structure sound: no use of an erased value, no op inside itself, no value of another body.
//! What the verifier checks may be broken on the way, as in any pass.

mod attribute;
mod block;
mod handle;
mod module;
mod operation;
mod pass;
mod snippet;
mod value;

pub(crate) use attribute::read_attribute;
pub(crate) use block::{Block, Region};
pub(crate) use module::Module;
pub(crate) use operation::Operation;
pub(crate) use pass::{Step, pipeline};
pub(crate) use value::Value;
