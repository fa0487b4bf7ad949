//! The places where a type can stand in a function, for the passes that replace a kind of type.

use kopt_ir::{Body, Loc, Type, Value};

/// Every block argument.
pub(super) fn all_args(ir: &Body) -> impl Iterator<Item = Value> {
    ir.all_regions()
        .into_iter()
        .flat_map(|region| ir.blocks(region))
        .flat_map(|block| ir.args(block))
        .copied()
}

/// The type of each value and of each part of the signature, with where it comes from.
pub(super) fn all_types(ir: &Body) -> impl Iterator<Item = (Type, Loc)> {
    let signature = ir.signature(ir.root());
    let values = all_args(ir).chain(ir.walk().flat_map(|op| ir.results(op)));
    let declared = signature.inputs.iter().chain(&signature.results).map(|&ty| (ty, ir.loc(ir.root())));
    values.map(|value| (ir.ty(value), ir.value_loc(value))).chain(declared)
}
