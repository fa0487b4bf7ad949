//! Pairs of 16-bit floats, for a device that computes both with one instruction.
//!
//! Legalization works on lanes, and LLVM does not put them together again for PTX. That costs most in conversions: the
//! packed one is ordinary arithmetic, while the single one waits for the unit of the special functions.

use kopt_dialects::arith::{Cast, FloatBinary, IntBinary};
use kopt_dialects::{math, vector};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Value, Values, pass};

/// The longest chain of ops that is packed.
const MAX_DEPTH: usize = 16;

/// Where two `f16` or `bf16` end in one 32-bit word or side by side in a vector, and come from the same conversions,
/// sums or products, does those on vectors of two.
///
/// Expects legal IR.
#[pass("pack-halves", on = Functions)]
pub struct PackHalves {}

impl Pass for PackHalves {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        for op in ir.all_ops() {
            if ir.is_erased(op) {
                continue;
            }
            if let Some(pair) = halves_of_word(ir, op).filter(|&pair| twins(ir, pair).is_some()) {
                let b = &mut Builder::before(ir, op);
                let packed = pack(b, pair, MAX_DEPTH);
                let ty = Type::vector(b, 1, Type::I32);
                let words = vector::BitCast::build(b, packed, ty);
                let word = vector::Extract::lane(b, words, 0);
                b.replace(op, &[word]);
            } else if ir.is::<vector::FromElements>(op) {
                pack_lanes(ir, op);
            }
        }
        Ok(())
    }
}

/// The low and the high half of the word that `op` makes of two.
fn halves_of_word(ir: &Body, op: Op) -> Option<[Value; 2]> {
    if ir.family(op) != Some(IntBinary::OrI) || ir.ty(ir.result(op)) != Type::I32 {
        return None;
    }
    let input = |value: Value, cast: Cast| {
        ir.defining_op(value).filter(|&op| ir.family(op) == Some(cast)).map(|op| ir.operands(op)[0])
    };
    let half = |value: Value| input(input(value, Cast::ExtUI)?, Cast::Bitcast);
    let halves = |low: Value, high: Value| {
        let shift = ir.defining_op(high).filter(|&op| ir.family(op) == Some(IntBinary::ShLI))?;
        ir.const_u64(ir.operands(shift)[1]).filter(|&amount| amount == 16)?;
        Some([half(low)?, half(ir.operands(shift)[0])?])
    };
    let [x, y] = [ir.operands(op)[0], ir.operands(op)[1]];
    halves(x, y).or_else(|| halves(y, x))
}

fn pack_lanes(ir: &mut Body, op: Op) {
    let mut lanes = Values::from_slice(ir.operands(op));
    let ty = ir.ty(ir.result(op));
    let b = &mut Builder::before(ir, op);
    for pair in lanes.chunks_exact_mut(2) {
        if twins(b, [pair[0], pair[1]]).is_some() {
            let packed = pack(b, [pair[0], pair[1]], MAX_DEPTH);
            pair[0] = vector::Extract::lane(b, packed, 0);
            pair[1] = vector::Extract::lane(b, packed, 1);
        }
    }
    if lanes[..] != *b.operands(op) {
        let whole = vector::FromElements::build(b, &lanes, ty);
        b.replace(op, &[whole]);
    }
}

/// The ops that compute `pair`, if one packed instruction can take their place.
fn twins(ir: &Body, pair: [Value; 2]) -> Option<[Op; 2]> {
    let [x, y] = [ir.defining_op(pair[0])?, ir.defining_op(pair[1])?];
    let has_instruction = |op: Op| {
        matches!(ir.family(op), Some(FloatBinary::AddF | FloatBinary::SubF | FloatBinary::MulF))
            || ir.is::<math::Fma>(op)
            || ir.family(op) == Some(Cast::TruncF) && ir.ty(ir.operands(op)[0]) == Type::F32
    };
    let ty = ir.ty(pair[0]);
    let are_twins = (ty == Type::F16 || ty == Type::BF16)
        && ir.ty(pair[1]) == ty
        && has_instruction(x)
        && has_instruction(y)
        && ir.name(x) == ir.name(y)
        && ir.properties(x) == ir.properties(y)
        && ir.block_of(x) == ir.block_of(y)
        && pair.iter().all(|&value| ir.single_use(value).is_some());
    are_twins.then_some([x, y])
}

/// `pair` as a vector. It is computed where the later of the two is, so nothing moves into a loop.
fn pack(b: &mut Builder, pair: [Value; 2], depth: usize) -> Value {
    let lane = b.ty(pair[0]);
    let ty = Type::vector(b, 2, lane);
    let Some([x, y]) = twins(b, pair).filter(|_| depth > 0) else {
        return vector::FromElements::build(b, &pair, ty);
    };
    let later = if b.is_before(x, y) { y } else { x };
    let b = &mut Builder::before(b, later);
    let pairs: Vec<_> = b.operands(x).iter().zip(b.operands(y)).map(|(&x, &y)| [x, y]).collect();
    let operands: Values = pairs.into_iter().map(|pair| pack(b, pair, depth - 1)).collect();
    let groups: Vec<&[Value]> = operands.chunks(1).collect();
    let packed = b.rebuild(x, &groups, &[ty]);
    b.result(packed)
}
