//! Objects that a garbage collector would own.

use kopt_ir::accept::I64;
use kopt_ir::{Attr, OpDef, op, ops};

use super::GenericPtr;

pub(super) const MANAGED_OPS: &[&OpDef] = ops![New];

/// A new, uninitialized object of `size` bytes at a multiple of 16. It is never freed. One that
/// outlasts optimization comes from the device heap, and raises an exception when that is full.
///
/// ```mlir
/// %object = mem.new %size
/// ```
#[op("mem.new")]
#[format("$size attr-dict")]
pub struct New {
    size: Operand<I64>,
    /// A string that says why it could not be eliminated.
    #[default]
    escapes: Property<Option<Attr>>,
    #[fixed]
    #[effects(allocate)]
    result: Output<GenericPtr>,
}
