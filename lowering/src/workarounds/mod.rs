//! Passes that keep a kernel clear of a driver's bugs. None changes what the kernel computes.

mod keep_wide_loops_rolled;
mod pin_stack_slots;
mod respell_saturation;
mod respell_three_way;

use kopt_ir::Registry;

pub use keep_wide_loops_rolled::KeepWideLoopsRolled;
pub use pin_stack_slots::PinStackSlots;
pub use respell_saturation::RespellSaturation;
pub use respell_three_way::RespellThreeWay;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<KeepWideLoopsRolled>()
        .with_pass::<PinStackSlots>()
        .with_pass::<RespellSaturation>()
        .with_pass::<RespellThreeWay>()
}
