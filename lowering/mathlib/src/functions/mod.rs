//! The routines, by family. Each is written once for f32 and f64, and stays in its own format.

pub(crate) mod bessel;
pub(crate) mod erf;
pub(crate) mod exact;
pub(crate) mod exp;
pub(crate) mod gamma;
pub(crate) mod hyperbolic;
pub(crate) mod inverse_trig;
pub(crate) mod log;
pub(crate) mod parts;
pub(crate) mod power;
pub(crate) mod trig;
