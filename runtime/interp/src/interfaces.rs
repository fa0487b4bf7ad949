//! How an op says what it means.

use kopt_ir::{ApInt, Body, OpDef, Registry, Traits};

use crate::{Translated, Translator};

/// The width of the number that stands for a value of an outside dialect's type.
pub const DIALECT_TYPE_BITS: u32 = 256;

/// What an op does, spelt in the interpreter's own steps. List it under `#[implements(...)]`, or attach it with
/// [`Registry::with_interface`].
///
/// It is called once for each op, before any work-item runs. So it does not see values, but the [`Regs`](crate::Regs)
/// that will hold them. The sanitizer checks the steps as it does those of kopt's own ops, and reports a fault at the
/// op's location. An op that only computes needs no more than a fold or [`Evaluate`].
///
/// ```
/// use kopt_dialects::atomic::{Ordering, Scope};
/// use kopt_dialects::{arith::IntBinary, mem::Ptr};
/// use kopt_interp::{Interpret, Translated, Translator};
/// use kopt_ir::{Body, Type, accept::I32, op};
///
/// /// Takes the next number from the counter at `ptr`.
/// #[op("queue.ticket")]
/// #[implements(Interpret)]
/// pub struct Ticket {
///     ptr: Operand<Ptr>,
///     result: Output<I32>,
/// }
///
/// impl Interpret for Ticket {
///     fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
///         let address = t.regs(self.ptr(ir))?;
///         let one = t.number(32, 1);
///         let old = t.update(address, Type::I32, Ordering::Relaxed, Scope::Device, |t, old| {
///             Ok(t.int(IntBinary::AddI, old, one))
///         })?;
///         t.define(self.result(ir), old);
///         Ok(())
///     }
/// }
/// ```
pub trait Interpret {
    /// Adds the op's steps to `t`, and [defines](Translator::define) each of its results.
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated;
}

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

/// Whether the interpreter has a meaning for ops of the kind `def`: by an interface, by a fold, or because they are
/// constants or only hand their operands to the op around them.
pub fn can_interpret(registry: &Registry, def: &OpDef) -> bool {
    registry.implements::<dyn Interpret>(def)
        || registry.implements::<dyn Evaluate>(def)
        || def.traits.contains(Traits::RETURN)
        || def.traits.contains(Traits::CONSTANT)
        || def.traits.contains(Traits::NO_EFFECT) && def.fold.is_some()
}
