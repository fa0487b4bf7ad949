//! Exceptions, printing and the heap, as plain accesses to the kernel state.
//!
//! The state is a buffer that the runner passes as a hidden last argument, laid out as
//! [`kopt_abi::state`] says. So every target throws, prints and allocates in the same way.

mod exceptions;
mod guards;
mod heap;
mod launch_values;
mod printf;
mod sites;
mod spin_loops;
mod state;
mod workgroup_params;

pub use exceptions::LowerExceptions;
pub use heap::{LowerHeap, ReleaseObjects};
use kopt_ir::Registry;
pub use launch_values::LowerLaunchValues;
pub use printf::LowerPrintf;
pub use spin_loops::MarkSpinLoops;
pub use workgroup_params::LowerWorkgroupParams;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<MarkSpinLoops>()
        .with_pass::<LowerWorkgroupParams>()
        .with_pass::<LowerLaunchValues>()
        .with_pass::<LowerHeap>()
        .with_pass::<LowerPrintf>()
        .with_pass::<LowerExceptions>()
        .with_pass::<ReleaseObjects>()
}
