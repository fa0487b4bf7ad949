//! The lists that upstream MLIR writes as arrays of attributes, such as `[1, 2]`.

use kopt_ir::{AffineMap, Attr, Context, Shape, Type};

/// The numbers in `list`, if it holds nothing else.
pub fn integers(cx: &Context, list: &[Attr]) -> Option<Shape> {
    list.iter().map(|entry| entry.as_i64(cx)).collect()
}

/// The list of `numbers`.
pub fn integer_attrs(cx: &Context, numbers: &[i64]) -> Vec<Attr> {
    numbers.iter().map(|&number| Attr::int(cx, Type::I64, number)).collect()
}

/// The maps in `list`, if it holds nothing else.
pub fn affine_maps(cx: &Context, list: &[Attr]) -> Option<Vec<AffineMap>> {
    list.iter().map(|entry| entry.as_affine_map(cx).cloned()).collect()
}

/// The list of `maps`.
pub fn affine_map_attrs(cx: &Context, maps: &[AffineMap]) -> Vec<Attr> {
    maps.iter().map(|map| Attr::affine_map(cx, map.clone())).collect()
}
