//! An interpreter for every level of the IR, which is also a sanitizer.
//!
//! It is a [device](open) like the others, whose [programs](program) hold IR:
//!
//! ```no_run
//! # fn demo(module: &kopt_ir::Body, file: &kopt_launch::LaunchFile) {
//! let program = kopt_interp::program(module.clone()).unwrap();
//! let device = kopt_interp::open(kopt_interp::Options::default());
//! let outcome = kopt_launch::run(&device, &program, file, &Default::default(), &mut std::io::stdout());
//! # }
//! ```
//!
//! An op says what it means by its fold, by [`Evaluate`] or by [`Interpret`].

mod cell;
mod check_passes;
mod check_rules;
mod code;
mod device;
mod float;
mod integer;
mod interfaces;
mod machine;
mod ops;
mod special;
mod suppression;
mod translate;

pub use check_passes::CheckPasses;
pub use check_rules::{Checked, WrongRule, check_rules};
pub use code::Regs;
pub use device::{Options, open, program};
pub use interfaces::{DIALECT_TYPE_BITS, Evaluate, Interpret, can_interpret};
pub use ops::register;
pub use suppression::{ReportKind, Suppression};
pub use translate::{Access, Exchange, Group, Translated, Translator, Unsupported};
