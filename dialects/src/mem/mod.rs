//! Memory as bytes: pointers with address spaces, stack slots, globals and managed objects.
//!
//! Nothing here has a struct or an element type, so front ends need not agree on any.

mod access;
mod address;
mod folds;
mod global;
pub mod linkage;
mod managed;
mod memrefs;
mod pointer;

pub use access::*;
pub use address::*;
pub use folds::{base_and_offset, without_cast};
pub use global::*;
use kopt_ir::{Dialect, ops};
pub use managed::*;
pub use memrefs::*;
pub use pointer::*;

/// The `mem` dialect.
pub static DIALECT: Dialect = Dialect {
    types: &[&PTR],
    attrs: &[&BY_VALUE, &RELOCATION, &ALIAS_TYPE, &linkage::FLAG],
    enums: &[Space::DEF, Access::DEF],
    constant: Some(address::materialize),
    ..Dialect::new(
        "mem",
        "Byte-offset pointers with address spaces, stack slots, globals and managed allocation.",
        &[
            ops![Constant, AddressOf, Offset, Cast, ToInt, FromInt, Compare, CallIndirect],
            ops![Alloca, LifetimeStart, Undef, Load, Store, Copy, Fill, Global, DynamicWorkgroup],
            ops![DynamicWorkgroupSize, GridWorkspace],
            MANAGED_OPS,
            ops![BaseOf, AsMemRef],
        ],
    )
};
