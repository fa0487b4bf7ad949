//! Testing the compiler against itself and against LLVM: random kernels, and the comparison of devices.

mod case;
mod llvm_text;
mod process;
mod reference;
mod runner;
mod structured;
mod writer;

pub use case::{Case, Language, Shape};
pub use process::Finished;
pub use runner::{Runner, first_difference};
