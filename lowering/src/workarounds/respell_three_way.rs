//! NVIDIA's Vulkan driver 580 recognizes a three-way comparison, and then cannot build a kernel that also divides or
//! takes a square root in 64 bits ("NVVM compilation failed: 3").
//!
//! However it is spelled, somewhere a value that may be -1 meets one that may be 1:
//!
//! ```text
//! a < b ? -1 : a != b        a < b ? -1 ^ zero : a != b
//! (a > b) - (a < b)          (a > b) - ((a < b) ^ zero)
//! ```

use kopt_dialects::arith::{Cast, IntBinary};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, IdMap, Result, Type, Use, Value, pass};
use smallvec::SmallVec;

use super::opaque::{Barriers, choices, defined_at};

/// Puts an optimization barrier on each integer that may be -1 where selects, branches or arithmetic join it with
/// one that may be 1.
#[pass("respell-three-way", on = Functions)]
pub struct RespellThreeWay {}

/// Which of -1 and 1 an integer visibly may be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Signs {
    minus: bool,
    plus: bool,
}

impl Signs {
    const MINUS: Self = Self { minus: true, plus: false };
    const PLUS: Self = Self { minus: false, plus: true };

    fn negated(self) -> Self {
        Self { minus: self.plus, plus: self.minus }
    }
}

impl Pass for RespellThreeWay {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let choices = choices(ir);
        let mut known = IdMap::<Value, Signs>::default();
        let mut exposed = Vec::new();
        for value in ir.ops_in_dominance_order().into_iter().flat_map(|op| defined_at(ir, op)) {
            if ir.ty(value).int_width().is_none_or(|width| width == 1) {
                continue;
            }
            if let Some(signs) = made_as(ir, value) {
                known[value] = signs;
                continue;
            }
            let mut parts = terms(ir, value, &known);
            parts.extend(choices[value].iter().map(|&arm| (arm, known[ir.used_value(arm)])));
            let plus = parts.iter().any(|(_, signs)| signs.plus);
            let negative = parts.iter().filter(|(_, signs)| signs.minus).map(|&(operand, _)| operand);
            known[value] = Signs { minus: !plus && negative.clone().next().is_some(), plus };
            if plus {
                exposed.extend(negative);
            }
        }
        let mut barriers = Barriers::default();
        exposed.into_iter().for_each(|operand| barriers.hide(ir, operand));
        Ok(())
    }
}

/// The signs of a constant, of a truth value as a number, or of a sign bit.
fn made_as(ir: &Body, value: Value) -> Option<Signs> {
    if let Some(constant) = ir.const_i64(value) {
        return Some(Signs { minus: constant == -1, plus: constant == 1 });
    }
    let op = ir.defining_op(value)?;
    let is_top = |amount| ir.const_u64(amount).map(|it| it + 1) == ir.ty(value).int_width().map(u64::from);
    match (ir.family(op), ir.family(op), ir.operands(op)) {
        (Some(Cast::ExtUI), _, &[input]) if ir.ty(input) == Type::I1 => Some(Signs::PLUS),
        (Some(Cast::ExtSI), _, &[input]) if ir.ty(input) == Type::I1 => Some(Signs::MINUS),
        (_, Some(IntBinary::ShRUI), &[_, amount]) if is_top(amount) => Some(Signs::PLUS),
        (_, Some(IntBinary::ShRSI), &[_, amount]) if is_top(amount) => Some(Signs::MINUS),
        _ => None,
    }
}

/// The operands whose signs the arithmetic that gives `value` passes on, with the signs that they contribute.
fn terms(ir: &Body, value: Value, known: &IdMap<Value, Signs>) -> SmallVec<[(Use, Signs); 2]> {
    let Some(op) = ir.defining_op(value) else { return SmallVec::new() };
    let mut terms: SmallVec<[_; 2]> =
        ir.operand_uses(op).iter().map(|it| (it, known[ir.used_value(it)])).collect();
    let is_small = |&(operand, signs): &(Use, Signs)| {
        signs != Signs::default() || ir.const_i64(ir.used_value(operand)) == Some(0)
    };
    let passes_on = match (ir.family(op), ir.family(op)) {
        (Some(Cast::ExtSI | Cast::ExtUI | Cast::TruncI), _)
        | (_, Some(IntBinary::MinSI | IntBinary::MaxSI)) => true,
        (_, Some(IntBinary::AddI | IntBinary::OrI | IntBinary::XOrI)) => terms.iter().all(is_small),
        (_, Some(IntBinary::SubI)) => {
            terms[1].1 = terms[1].1.negated();
            terms.iter().all(is_small)
        }
        _ => false,
    };
    if passes_on { terms } else { SmallVec::new() }
}
