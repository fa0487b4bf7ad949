//! Passes that keep a kernel clear of a driver's bugs. None changes what the kernel computes.

mod exit_tests;
mod hide_half_roundings;
mod hide_short_idioms;
mod hide_sign_flips;
mod hide_signed_fields;
mod hide_single_bits;
mod hide_wide_products;
mod keep_wide_loops_rolled;
mod opaque;
mod pin_stack_slots;
mod realign_variables;
mod replace_signed_exits;
mod respell_saturation;
mod respell_three_way;
mod widen_short_arithmetic;

use kopt_ir::Registry;

pub use hide_half_roundings::HideHalfRoundings;
pub use hide_short_idioms::HideShortIdioms;
pub use hide_sign_flips::HideSignFlips;
pub use hide_signed_fields::HideSignedFields;
pub use hide_single_bits::HideSingleBits;
pub use hide_wide_products::HideWideProducts;
pub use keep_wide_loops_rolled::KeepWideLoopsRolled;
pub use pin_stack_slots::PinStackSlots;
pub use realign_variables::RealignVariables;
pub use replace_signed_exits::ReplaceSignedExits;
pub use respell_saturation::RespellSaturation;
pub use respell_three_way::RespellThreeWay;
pub use widen_short_arithmetic::WidenShortArithmetic;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<HideHalfRoundings>()
        .with_pass::<HideShortIdioms>()
        .with_pass::<HideSignFlips>()
        .with_pass::<HideSignedFields>()
        .with_pass::<HideSingleBits>()
        .with_pass::<HideWideProducts>()
        .with_pass::<KeepWideLoopsRolled>()
        .with_pass::<PinStackSlots>()
        .with_pass::<RealignVariables>()
        .with_pass::<ReplaceSignedExits>()
        .with_pass::<RespellSaturation>()
        .with_pass::<RespellThreeWay>()
        .with_pass::<WidenShortArithmetic>()
}
