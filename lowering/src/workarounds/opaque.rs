//! Optimization barriers: values that a driver's compiler cannot trace to where they came from.
//!
//! SPIR-V has no such instruction. But a number that is combined with a zero that only exists at run time is the
//! same number, and no pattern matches across it. That costs one instruction or none, and changes no control flow.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_ir::{Body, Builder, IdMap, Loc, Op, Type, Use, Value};
use smallvec::SmallVec;

/// Puts barriers into one function.
#[derive(Default)]
pub(super) struct Barriers {
    /// The zeros that stand at its start, of which the first is an `i32`.
    zeros: Vec<Value>,
}

impl Barriers {
    /// Hides where the integer in `operand` came from.
    pub(super) fn hide(&mut self, ir: &mut Body, operand: Use) {
        let user = ir.user(operand);
        let value = ir.used_value(operand);
        let zero = self.zero(ir, ir.ty(value));
        // An op of the user's own kind could be reassociated out of the way.
        let is_logic = matches!(ir.family(user), Some(IntBinary::AndI | IntBinary::OrI | IntBinary::XOrI));
        let b = &mut Builder::before(ir, user);
        let hidden = if is_logic { b.addi(value, zero) } else { b.xori(value, zero) };
        b.set_use(operand, hidden);
    }

    fn zero(&mut self, ir: &mut Body, ty: Type) -> Value {
        if self.zeros.is_empty() {
            let start = ir.start_of(ir.entry().expect("a function with a body"));
            let b = &mut Builder::new(ir, start, Loc::UNKNOWN);
            let [id, count] = [GridId::BlockId, GridId::GridDim].map(|id| {
                let index = id.build(b, Dim::X);
                b.zext(index, Type::I32)
            });
            let larger = b.maxui(id, count);
            self.zeros.push(b.xori(larger, count));
        }
        if let Some(&zero) = self.zeros.iter().find(|&&zero| ir.ty(zero) == ty) {
            return zero;
        }
        let point = ir.after_value(self.zeros[0]);
        let b = &mut Builder::new(ir, point, Loc::UNKNOWN);
        let mut zero = b.zext(self.zeros[0], ty);
        if ty == Type::I64 {
            // The upper half has to be unknown too.
            zero = b.muli(zero, 0x1_0000_0001);
        }
        self.zeros.push(zero);
        zero
    }
}

/// For each result of a select and each block argument, the operands that it may be. A driver turns branches into
/// selects, so a pattern has to be hidden in both.
pub(super) fn choices(ir: &Body) -> IdMap<Value, SmallVec<[Use; 2]>> {
    let mut choices = IdMap::<Value, SmallVec<[Use; 2]>>::default();
    for op in ir.walk() {
        if ir.is::<arith::Select>(op) {
            choices[ir.result(op)].extend(ir.operand_uses(op).iter().skip(1));
        } else if !ir.targets(op).is_empty() {
            for operand in ir.operand_uses(op) {
                if let Some(arg) = ir.receiving_arg(operand) {
                    choices[arg].push(operand);
                }
            }
        }
    }
    choices
}

/// The results of `op`, after the arguments of its block if it is the first there.
pub(super) fn defined_at(ir: &Body, op: Op) -> impl Iterator<Item = Value> + '_ {
    let opened = ir.parent_block(op).filter(|&block| ir.first_op(block) == Some(op));
    opened.into_iter().flat_map(|block| ir.args(block)).copied().chain(ir.results(op))
}
