//! NVIDIA's Vulkan driver 580 recognizes a three-way comparison in its usual spellings, and then cannot build
//! a kernel that also divides or takes a square root in 64 bits ("NVVM compilation failed: 3").

use kopt_dialects::Build;
use kopt_dialects::arith::{self, Cast, IntBinary, IntPredicate};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, IdMap, Op, Result, Type, Value, pass};

/// Writes each integer that is -1, 0 or 1 as one number is below, equal to or above another as
/// `(a > b) + (a >= b) - 1`, whichever way it was computed from their comparisons.
#[pass("respell-three-way", on = Functions)]
pub struct RespellThreeWay {}

/// A value that follows from the order of two numbers alone.
#[derive(Clone, Copy)]
struct Ordered {
    /// `None` for a constant.
    numbers: Option<[Value; 2]>,
    /// `None` as long as only equality was asked.
    is_signed: Option<bool>,
    /// The value, with its sign, if the first number is less, if they are equal, and if it is greater.
    cases: [i64; 3],
}

impl Pass for RespellThreeWay {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let mut known = IdMap::<Value, Option<Ordered>>::default();
        let mut found = Vec::new();
        for op in ir.ops_in_dominance_order() {
            let Some(ordered) = evaluate(ir, op, &known) else { continue };
            known[ir.result(op)] = Some(ordered);
            let (Some([x, y]), Some(is_signed)) = (ordered.numbers, ordered.is_signed) else { continue };
            match ordered.cases {
                [-1, 0, 1] => found.push((op, [x, y], is_signed)),
                [1, 0, -1] => found.push((op, [y, x], is_signed)),
                _ => {}
            }
        }
        // From the last to the first, since one may compare the result of another.
        for (op, [x, y], is_signed) in found.into_iter().rev() {
            let ty = ir.ty(ir.result(op));
            let b = &mut Builder::before(ir, op);
            let predicates = match is_signed {
                true => [IntPredicate::Sgt, IntPredicate::Sge],
                false => [IntPredicate::Ugt, IntPredicate::Uge],
            };
            let [above, not_below] = predicates.map(|predicate| {
                let holds = b.cmpi(predicate, x, y);
                b.zext(holds, ty)
            });
            let sum = b.addi(above, not_below);
            let order = b.subi(sum, 1);
            b.replace(op, &[order]);
        }
        Ok(())
    }
}

fn evaluate(ir: &Body, op: Op, known: &IdMap<Value, Option<Ordered>>) -> Option<Ordered> {
    let result = ir.results(op).iter().next()?;
    let width = ir.ty(result).int_width().filter(|width| (1..=64).contains(width))?;
    if let Some(constant) = ir.const_i64(result) {
        return Some(Ordered { numbers: None, is_signed: None, cases: [constant; 3] });
    }
    if let Some(compare) = ir.cast::<arith::CmpI>(op) {
        return Some(comparison(compare.predicate(ir), [compare.lhs(ir), compare.rhs(ir)]));
    }
    let mut whole = Ordered { numbers: None, is_signed: None, cases: [0; 3] };
    let mut operands = Vec::new();
    for &operand in ir.operands(op) {
        operands.push(whole.join(ir, known[operand]?)?);
    }
    let from_bool = ir.operands(op).first().is_some_and(|&operand| ir.ty(operand) == Type::I1);
    for (case, result) in whole.cases.iter_mut().enumerate() {
        let operand = |index: usize| operands[index][case];
        let value = match (ir.family::<IntBinary>(op), ir.family::<Cast>(op)) {
            (Some(IntBinary::AddI), _) => operand(0).wrapping_add(operand(1)),
            (Some(IntBinary::SubI), _) => operand(0).wrapping_sub(operand(1)),
            (Some(IntBinary::OrI), _) => operand(0) | operand(1),
            (Some(IntBinary::XOrI), _) => operand(0) ^ operand(1),
            (_, Some(Cast::ExtSI)) => operand(0),
            (_, Some(Cast::ExtUI)) if from_bool => operand(0) & 1,
            _ if ir.is::<arith::Select>(op) => operand(if operand(0) == 0 { 2 } else { 1 }),
            _ => return None,
        };
        *result = value << (64 - width) >> (64 - width);
    }
    Some(whole)
}

fn comparison(predicate: IntPredicate, numbers: [Value; 2]) -> Ordered {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let cases = match predicate {
        Eq => [0, -1, 0],
        Ne => [-1, 0, -1],
        Slt | Ult => [-1, 0, 0],
        Sle | Ule => [-1, -1, 0],
        Sgt | Ugt => [0, 0, -1],
        Sge | Uge => [0, -1, -1],
    };
    let is_signed = (!matches!(predicate, Eq | Ne)).then_some(matches!(predicate, Slt | Sle | Sgt | Sge));
    Ordered { numbers: Some(numbers), is_signed, cases }
}

impl Ordered {
    /// The cases of `other` in the terms of `self`, if both are about the same order.
    fn join(&mut self, ir: &Body, other: Self) -> Option<[i64; 3]> {
        let Some([x, y]) = other.numbers else { return Some(other.cases) };
        let [first, second] = *self.numbers.get_or_insert([x, y]);
        if other.is_signed.is_some_and(|is_signed| *self.is_signed.get_or_insert(is_signed) != is_signed) {
            return None;
        }
        let same = |a, b| a == b || ir.constant(a).is_some_and(|value| ir.constant(b) == Some(value));
        let [less, equal, greater] = other.cases;
        match () {
            _ if same(first, x) && same(second, y) => Some(other.cases),
            _ if same(first, y) && same(second, x) => Some([greater, equal, less]),
            _ => None,
        }
    }
}
