//! What `kopt-random` and `kopt-reduce` share: running tools that may crash or hang, and comparing devices.

mod process;
mod runner;

pub use process::Finished;
pub use runner::{Runner, first_difference};
