//! How each op of legal IR is written.

mod arithmetic;
mod atomics;
mod calls;
mod control;
mod gpu;
mod memory;
mod values;

use kopt_ir::{Registry, Result};

use crate::Function;

/// An op that can be written as LLVM instructions.
///
/// The operands have been written by then. An implementation writes its instructions into the current block, and
/// gives each result its text with [`Function::define`] or [`Function::set`].
///
/// ```
/// use kopt_ir::accept::I32;
/// use kopt_ir::{Attachments, Registry, Result, attach, op};
/// use kopt_llvm::{EmitLlvm, Function};
///
/// /// The number of bits in which two integers differ.
/// #[op("bits.distance")]
/// #[format("$lhs `,` $rhs attr-dict")]
/// #[traits(PURE)]
/// pub struct Distance {
///     lhs: Operand<I32>,
///     rhs: Operand<I32>,
///     #[fixed]
///     result: Output<I32>,
/// }
///
/// impl EmitLlvm for Distance {
///     fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
///         let ir = f.ir();
///         let bits = f.compute(format!("xor {}, {}", f.typed(self.lhs(ir)), f.value(self.rhs(ir))));
///         f.define(format!("call i32 @llvm.ctpop(i32 {bits})"));
///         Ok(())
///     }
/// }
///
/// let registry = Registry::default().with_interface(|to: &mut Attachments<dyn EmitLlvm>| {
///     attach!(to, Distance);
/// });
/// assert!(registry.implements::<dyn EmitLlvm>(Distance::DEF));
/// ```
pub trait EmitLlvm {
    /// Writes the op, or gives [`Function::unsupported`] for a form or a target that it has no instructions for.
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()>;
}

/// Attaches [`EmitLlvm`] to kopt's own ops.
pub fn register(registry: Registry) -> Registry {
    let lists = [
        arithmetic::attach,
        atomics::attach,
        calls::attach,
        control::attach,
        gpu::attach,
        memory::attach,
        values::attach,
    ];
    lists.into_iter().fold(registry, Registry::with_interface::<dyn EmitLlvm>)
}
