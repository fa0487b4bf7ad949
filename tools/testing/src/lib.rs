//! Testing the compiler against itself and against LLVM: random kernels, and the comparison of devices.

mod generate;
mod process;
mod reference;

pub use generate::{Case, Shape};
pub use process::{Finished, Runner, first_difference};
