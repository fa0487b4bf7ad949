//! What kopt knows of each front end: raising its output to portable ops.
//!
//! A [`Language`] is a table from the names of functions to [`Rule`]s. The pass [`Raise`] applies every table
//! of the registry, and is part of each target's pipeline and of the interpreter's.

mod amdgcn;
mod c_library;
mod call;
mod images;
mod julia;
mod language;
mod numbers;
mod nvvm;
mod opencl;
mod printf;
mod raise;
mod rule;
mod rust;
mod values;
mod zig;

pub use call::Call;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Registry, Result, pass};
pub use language::Language;
pub use rule::{Arg, Raised, Rule};

/// Applies the table of every language in the registry. The one that was registered last goes first, so a table
/// that is added to kopt's can take names from them.
///
/// Only functions that are declared and not defined are raised. It may run again after inlining, for the calls
/// whose rules need constant arguments.
#[pass("raise", on = Module)]
pub struct Raise {}

impl Pass for Raise {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        cx.registry().extensions::<Language>().rev().try_for_each(|language| language.raise(module, cx))
    }
}

/// Registers kopt's own languages, each with a pass that applies its table alone.
macro_rules! languages {
    ($($(#[$doc:meta])* $pass:ident $name:literal = $module:ident;)*) => {
        $(
            #[pass($name, on = Module)]
            $(#[$doc])*
            struct $pass {}

            impl Pass for $pass {
                fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
                    $module::LANGUAGE.raise(module, cx)
                }
            }
        )*

        /// Adds every language and pass of this crate.
        pub fn register(registry: Registry) -> Registry {
            registry.with_pass::<Raise>()$(.with_pass::<$pass>().with_extension(&$module::LANGUAGE))*
        }
    };
}

languages! {
    /// Raises C's math, memory and string functions, complex products and quotients, `printf` and `vprintf`,
    /// failed assertions, `malloc` and `operator new`. A format has to be a constant.
    RaiseCLibrary "raise-c-library" = c_library;

    /// Makes each call that starts a Rust panic an exception, of a kind such as `bounds`, `division` or
    /// `overflow` and with its message, and makes allocations `mem.new`. Without debug info, a call gets the place that it passes as
    /// its `core::panic::Location`.
    RaiseRust "raise-rust" = rust;

    /// Makes each of the default handlers of Zig's safety checks an exception, of a kind such as `bounds`.
    RaiseZig "raise-zig" = zig;

    /// Raises the built-in functions of OpenCL C 1.2 to 3.0, but for pipes and enqueuing.
    RaiseOpencl "raise-opencl" = opencl;

    /// Raises AMDGCN intrinsics and the functions of AMD's device library. Other intrinsics become
    /// `target.intrinsic amdgpu`. A wavefront is a subgroup.
    RaiseAmdgcn "raise-amdgcn" = amdgcn;

    /// Raises NVVM intrinsics, libdevice's functions and inline PTX. Other intrinsics become
    /// `target.intrinsic cuda`, and so do, for that target, those whose portable form would cost more.
    ///
    /// Code that uses warps gets 32 lanes: half of a subgroup of 64, or else a target whose subgroup size is
    /// set to 32.
    RaiseNvvm "raise-nvvm" = nvvm;

    /// Replaces what Julia's code generator asks of its runtime, before or after its own lowering of
    /// garbage collection.
    ///
    /// Allocations and boxes become `mem.new`, and throws `debug.throw` with the kind of the exception.
    /// Write barriers, roots and the state of the task vanish. What needs the host, such as dynamic
    /// dispatch or a global variable, becomes `debug.unsupported`. Functions of other languages stay
    /// as they are.
    RaiseJulia "raise-julia" = julia;
}
