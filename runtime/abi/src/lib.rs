//! What compiled kernels and the runtime agree on.

pub mod printf;
pub mod state;
