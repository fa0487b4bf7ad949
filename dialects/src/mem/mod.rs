//! Memory as bytes: pointers with address spaces, stack slots, globals and managed objects.
//!
//! Nothing here has a struct or an element type, so front ends need not agree on any.

mod access;
mod address;
mod global;
mod managed;
mod pointer;

pub use access::*;
pub use address::*;
pub use global::*;
use kopt_ir::{Dialect, ops};
pub use managed::*;
pub use pointer::*;

/// The `mem` dialect.
pub static DIALECT: Dialect = Dialect {
    types: &[&PTR],
    attrs: &[&BY_VALUE, &RELOCATION, &ALIAS_TYPE],
    enums: &[Space::DEF, Access::DEF],
    constant: Some(address::materialize),
    ..Dialect::new(
        "mem",
        "Byte-offset pointers with address spaces, stack slots, globals and managed allocation.",
        &[
            ops![Constant, AddressOf, Offset, Cast, ToInt, FromInt, Compare, CallIndirect],
            ops![Alloca, Undef, Load, Store, Copy, Fill, Global, DynamicWorkgroup],
            MANAGED_OPS,
        ],
    )
};
