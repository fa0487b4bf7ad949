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
//!
//! An op says what it means by its fold, by [`Evaluate`] or by [`Interpret`].

mod cell;
mod check_passes;
mod code;
mod device;
mod float;
mod integer;
mod interfaces;
mod machine;
mod ops;
mod special;
mod translate;

pub use check_passes::CheckPasses;
pub use code::Regs;
pub use device::{Interpreter, Options};
pub use interfaces::{DIALECT_TYPE_BITS, Evaluate, Interpret, can_interpret};
pub use ops::register;
pub use translate::{Access, Exchange, Group, Translated, Translator, Unsupported};
