//! Peepholes on scalar integers and on the tests that use them.

use kopt_dialects::arith::{AndI, Cast, CmpI, IntPredicate, Select, negated};
use kopt_dialects::{Build, cf, debug, num};
use kopt_ir::{ApInt, Builder, Op, Type, Value, Values};

use super::packing::{is_frozen, packed_value};
use crate::analysis::KnownBits;

/// A simpler value for the one result of `op`. Nothing is built unless one is returned.
pub(super) fn simplify(b: &mut Builder, op: Op) -> Option<Value> {
    let result = b.results(op).iter().next()?;
    let ty = b.ty(result);
    let width = KnownBits::width_of(b, result)?;
    if let Some(test) = b.cast::<CmpI>(op) {
        return compare(b, test);
    }
    if b.family(op) == Some(Cast::TruncI) {
        return packed_value(b, b.operands(op)[0], 0, width).filter(|&value| b.ty(value) == ty);
    }
    if b.is::<num::Freeze>(op) {
        return Some(b.operands(op)[0]).filter(|&value| is_frozen(b, value));
    }
    let mask = b.cast::<AndI>(op)?;
    let masked = mask.lhs(b);
    let kept = b.const_int(mask.rhs(b))?.low_u128();
    let known = KnownBits::of(b, masked);
    if (known.zeros | known.ones) & kept == kept {
        return Some(b.bits(ty, ApInt::from_u128(width, known.ones & kept)));
    }
    (known.zeros | kept == KnownBits::mask(width)).then_some(masked)
}

fn compare(b: &mut Builder, test: CmpI) -> Option<Value> {
    let predicate = test.predicate(b);
    let lhs = test.lhs(b);
    let bound = b.const_int(test.rhs(b))?.clone();
    let width = KnownBits::width_of(b, lhs)?;
    if let Some((condition, values)) = two_values(b, lhs) {
        return Some(match values.map(|value| predicate.evaluate(&value, &bound)) {
            [true, false] => condition,
            [false, true] => b.not(condition),
            [always, _] => b.bool(always),
        });
    }
    let known = KnownBits::of(b, lhs);
    if let IntPredicate::Eq | IntPredicate::Ne = predicate {
        let differs = bound.low_u128() & known.zeros != 0 || !bound.low_u128() & known.ones != 0;
        return differs.then(|| b.bool(predicate == IntPredicate::Ne));
    }
    // In signed order, an unknown sign is set in the least value and clear in the greatest.
    let open_sign = u128::from(predicate.is_signed()) << (width - 1) & !(known.zeros | known.ones);
    let ends = [known.ones | open_sign, !known.zeros & !open_sign];
    let [least, greatest] = ends.map(|end| predicate.evaluate(&ApInt::from_u128(width, end), &bound));
    (least == greatest).then(|| b.bool(least))
}

/// If `value` is one of two constants: the condition, and the constants for where it holds and fails.
fn two_values(b: &Builder, value: Value) -> Option<(Value, [ApInt; 2])> {
    let width = KnownBits::width_of(b, value)?;
    let flag = Cast::ExtUI.input_of(b, value).unwrap_or(value);
    if b.ty(flag) == Type::I1 {
        return Some((flag, [ApInt::from_u64(width, 1), ApInt::zero(width)]));
    }
    let select = b.def::<Select>(flag)?;
    let side = |value| Some(b.const_int(value)?.zext(width));
    Some((select.condition(b), [side(select.true_value(b))?, side(select.false_value(b))?]))
}

/// Simplifies the branch, assertion or assumption `op`; says whether it did.
pub(super) fn simplify_test(b: &mut Builder, op: Op) -> bool {
    if b.is::<debug::Assert>(op) || b.is::<debug::Assume>(op) {
        return b.const_u64(b.operands(op)[0]).filter(|&holds| holds == 1).map(|_| b.erase(op)).is_some();
    }
    let Some((condition, edges, weights)) = two_ways(b, op) else { return false };
    let [on_true, on_false] = edges.map(|edge| (b.edge_target(edge), Values::from_slice(b.edge_args(edge))));
    let branch = cf::CondBr::create(b, condition, (on_true.0, &on_true.1), (on_false.0, &on_false.1));
    let attrs = b.attrs(op);
    branch.set_branch_weights(b, weights.as_ref().map(|weights| &weights[..]));
    b.set_attrs(*branch, attrs);
    b.erase(op);
    true
}

/// A plainer condition that decides between two edges of `op`, with their weights.
fn two_ways(b: &mut Builder, op: Op) -> Option<(Value, [kopt_ir::Edge; 2], Option<[i64; 2]>)> {
    if let Some(branch) = b.cast::<cf::CondBr>(op) {
        let weights = branch.branch_weights(b).and_then(|weights| Some([*weights.get(1)?, weights[0]]));
        return Some((negated(b, branch.condition(b))?, [branch.on_false(b), branch.on_true(b)], weights));
    }
    let switch = b.cast::<cf::Switch>(op)?;
    let flag = switch.flag(b);
    let values = switch.values(b);
    let edge_for = |value: ApInt| {
        b.edges(op).at(values.iter().position(|case| *case == value).map_or(0, |case| case + 1))
    };
    if let Some((condition, both)) = two_values(b, flag) {
        return Some((condition, both.map(edge_for), None));
    }
    // A default that is never reached leaves the choice between two cases.
    let is_never = b
        .first_op(b.edge_target(switch.default(b)))
        .is_some_and(|op| b.is::<kopt_dialects::ub::Unreachable>(op));
    let other = match values.len() {
        1 => switch.default(b),
        2 if is_never => b.edges(op).at(2),
        _ => return None,
    };
    let case = b.bits(b.ty(flag), values[0].clone());
    Some((b.cmpi(IntPredicate::Eq, flag, case), [b.edges(op).at(1), other], None))
}
