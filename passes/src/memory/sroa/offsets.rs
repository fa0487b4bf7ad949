//! What is known of the values that a run-time offset can have.

use kopt_dialects::arith::{Cast, IntBinary, Overflow, Select};
use kopt_ir::{Body, Def, Type, Value};

/// The longest list of values that is kept.
const MAX_LISTED: usize = 16;

/// Every value, read as signed, that `value` can have, if it is made of choices among few constants.
pub(super) fn possible_values(ir: &Body, value: Value, depth: u32) -> Option<Vec<i64>> {
    if let Some(constant) = ir.const_i64(value) {
        return Some(vec![constant]);
    }
    let depth = depth.checked_sub(1)?;
    let any_of = |choices: &mut dyn Iterator<Item = Value>| {
        let mut all = Vec::new();
        for choice in choices {
            all.extend(possible_values(ir, choice, depth)?);
        }
        shortlist(all)
    };
    let op = match ir.origin(value) {
        Def::Result(op, _) => op,
        Def::Arg(block, at) if !ir.is_entry(block) && ir.incoming(block).nth(4).is_none() => {
            return any_of(&mut ir.incoming(block).map(|edge| ir.edge_args(edge)[at]));
        }
        _ => return None,
    };
    let operand = |position: usize| possible_values(ir, ir.operands(op)[position], depth);
    let is_wide = ir.ty(value) == Type::I64;
    match (ir.family(op), ir.family(op)) {
        _ if ir.is::<Select>(op) => any_of(&mut ir.operands(op)[1..].iter().copied()),
        (_, Some(Cast::ExtUI)) if ir.ty(ir.operands(op)[0]) == Type::I1 => Some(vec![0, 1]),
        (_, Some(Cast::ExtSI)) => operand(0),
        (Some(IntBinary::AddI), _) if is_wide => combine(&operand(0)?, &operand(1)?, i64::checked_add),
        (Some(IntBinary::MulI), _) if is_wide => combine(&operand(0)?, &operand(1)?, i64::checked_mul),
        _ => None,
    }
}

/// What `op` gives for each pair from two lists, if that is defined and short.
pub(super) fn combine(first: &[i64], second: &[i64], op: fn(i64, i64) -> Option<i64>) -> Option<Vec<i64>> {
    shortlist(
        first.iter().flat_map(|&lhs| second.iter().map(move |&rhs| op(lhs, rhs))).collect::<Option<_>>()?,
    )
}

fn shortlist(mut values: Vec<i64>) -> Option<Vec<i64>> {
    values.sort_unstable();
    values.dedup();
    (values.len() <= MAX_LISTED && values.iter().all(|value| value.unsigned_abs() < 1 << 32))
        .then_some(values)
}

/// Says that a signed number is `rest` plus a multiple of `step`.
#[derive(Clone, Copy)]
pub(super) struct Residue {
    pub step: i64,
    pub rest: i64,
}

impl Residue {
    pub(super) const ZERO: Self = Self { step: 0, rest: 0 };
    const UNKNOWN: Self = Self { step: 1, rest: 0 };

    pub(super) fn of(ir: &Body, value: Value, depth: u32) -> Self {
        let small = |value| ir.const_i64(value).filter(|constant| constant.unsigned_abs() < 1 << 16);
        if let Some(rest) = small(value) {
            return Self { step: 0, rest };
        }
        if let Some(input) = Cast::ExtSI.input_of(ir, value).filter(|_| depth > 0) {
            return Self::of(ir, input, depth - 1);
        }
        let Some(op) = ir.defining_op(value).filter(|_| depth > 0) else { return Self::UNKNOWN };
        let operand = |position: usize| Self::of(ir, ir.operands(op)[position], depth - 1);
        let scaled = |factor: i64| {
            let Self { step, rest } = operand(0);
            step.checked_mul(factor.abs())
                .zip(rest.checked_mul(factor))
                .map(|(step, rest)| Self { step, rest })
        };
        let exact = match (ir.family(op), ir.operands(op).get(1).and_then(|&rhs| small(rhs))) {
            (Some(IntBinary::AddI), _) => Some(operand(0).add(operand(1))),
            (Some(IntBinary::MulI), Some(factor)) => scaled(factor),
            (Some(IntBinary::ShLI), Some(amount @ 0..16)) => scaled(1 << amount),
            _ => None,
        };
        let bound = ir.ty(value).int_width().map_or(1, |width| 1i64 << width.saturating_sub(1).min(32));
        match exact.filter(|it| it.step < 1 << 32 && it.rest.unsigned_abs() < 1 << 32) {
            Some(exact) if Overflow::of(ir, op).contains(Overflow::NSW) => exact,
            // What wraps around keeps only its low bits.
            Some(exact) => exact.add(Self { step: bound, rest: 0 }),
            None => Self::UNKNOWN,
        }
    }

    pub(super) fn add(self, other: Self) -> Self {
        let mut step = self.step;
        let mut rest = other.step;
        while rest != 0 {
            (step, rest) = (rest, step % rest);
        }
        Self { step, rest: self.rest + other.rest }
    }
}
