//! Value sets: the few constants that an integer chooses among, such as {0, 4, 12} for `4 * (a ? 0 : b ? 1 : 3)`.

use kopt_dialects::arith::{Cast, IntBinary, Select};
use kopt_ir::{Body, Def, Type, Value};

/// The longest list of values that is kept.
const MAX_LISTED: usize = 16;
/// How many ops back a question looks.
const DEPTH: u32 = 6;

/// Every value that the sum of `terms` can have, in rising order, if each is made of choices among few constants.
pub fn possible_sums(ir: &Body, terms: impl IntoIterator<Item = Value>) -> Option<Vec<i64>> {
    let add = |sums: Vec<i64>, term| combine(&sums, &possible_values(ir, term, DEPTH)?, i64::checked_add);
    terms.into_iter().try_fold(vec![0], add)
}

/// Every value, read as signed, that `value` can have, if it is made of choices among few constants.
fn possible_values(ir: &Body, value: Value, depth: u32) -> Option<Vec<i64>> {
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
fn combine(first: &[i64], second: &[i64], op: fn(i64, i64) -> Option<i64>) -> Option<Vec<i64>> {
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
