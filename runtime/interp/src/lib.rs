//! An interpreter for every level of the IR, which is also a sanitizer.
//!
//! [`kopt_describe::describe`] says what a module's kernels take, and an [`Interpreter`] is a device that runs them:
//!
//! ```no_run
//! # fn demo(module: &kopt_ir::Body, file: &kopt_launch::LaunchFile) {
//! use kopt_interp::{Interpreter, Options};
//!
//! let program = kopt_describe::describe(module).unwrap();
//! let mut device = Interpreter::new(module, Options::default());
//! let outcome = kopt_launch::run(&mut device, &program, file, &Default::default(), &mut std::io::stdout());
//! # }
//! ```

mod cell;
mod check_passes;
mod code;
mod device;
mod float;
mod integer;
mod machine;
mod translate;

pub use check_passes::CheckPasses;
pub use device::{Interpreter, Options};
use kopt_ir::{ApInt, Body};

/// The width of the number that stands for a value of an outside dialect's type.
pub const DIALECT_TYPE_BITS: u32 = 256;

/// What an op of an outside dialect computes. List it under `#[implements(...)]`.
///
/// An op on builtin types needs none if it folds whenever all its operands are constants.
pub trait Evaluate {
    /// The results for these operands, or `None` if they are poison.
    ///
    /// Each value is one number: the bits of an integer or a float, the lanes of a vector from the lowest bits
    /// up, or [`DIALECT_TYPE_BITS`] bits that the dialect lays out as it likes. Results are extended with zeros
    /// or truncated to their widths.
    fn evaluate(&self, ir: &Body, operands: &[ApInt]) -> Option<Vec<ApInt>>;
}
