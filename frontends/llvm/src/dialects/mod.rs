//! Upstream MLIR's spelling of LLVM IR: the dialects `llvm`, `nvvm` and `rocdl`, as input.
//!
//! Their ops are read, checked and written. [`ImportLlvm`](crate::ImportLlvm) replaces them before any other pass of a
//! target runs, so they have neither folds nor a meaning of their own on the interpreter.
//!
//! Many ops differ only in their names. One of each such kind is declared, and the others are copies of it.

pub(crate) mod dlti;
pub mod llvm;
pub mod nvvm;
pub mod rocdl;
mod target;

use kopt_ir::text::OpSyntax;
use kopt_ir::{Attr, Body, Op, OpDef, PropertyKind};

/// The op `name`, which is declared as `template` is.
const fn renamed(template: &OpDef, name: &'static str) -> OpDef {
    OpDef { name, syntax: OpSyntax { ..template.syntax }, ..*template }
}

/// A list of ops: `Template: "name" "name";` stands for that op, and for copies with these names after `prefix`.
macro_rules! op_table {
    ($prefix:literal; $($template:ty $(: $($name:literal)+)?;)*) => {
        &[$(<$template>::DEF, $($(&$crate::dialects::renamed(<$template>::DEF, concat!($prefix, $name)),)+)?)*]
    };
}
use op_table;

/// Whether ops of the kind `def` belong to one of these dialects.
pub(crate) fn is_imported(def: &OpDef) -> bool {
    def.name.starts_with("llvm.") || def.name.starts_with("nvvm.") || def.name.starts_with("rocdl.")
}

/// The number in the property `name` of `op`, which is a keyword or a set of flags.
pub(crate) fn number(ir: &Body, op: Op, name: &str) -> Option<u32> {
    let word = ir.properties(op)[ir.op_def(op).property_index(name)?];
    word.attr().map(|_| word.0)
}

/// The keyword in the property `name` of `op`.
pub(crate) fn keyword(ir: &Body, op: Op, name: &str) -> Option<&'static str> {
    let def = ir.op_def(op);
    let PropertyKind::Enum(keywords) = def.properties[def.property_index(name)?].kind else { return None };
    Some(keywords.keywords[number(ir, op, name)? as usize].0)
}

/// The integers among the properties of `op`, in order and with their names. An intrinsic takes them as arguments.
pub(crate) fn immediates(ir: &Body, op: Op) -> impl Iterator<Item = (&'static str, Attr)> {
    let properties = ir.op_def(op).properties.iter().zip(ir.properties(op));
    properties.filter_map(|(def, word)| {
        let attr = word.attr().filter(|attr| def.kind.is_attr() && attr.as_int(ir).is_some())?;
        Some((def.name, attr))
    })
}
