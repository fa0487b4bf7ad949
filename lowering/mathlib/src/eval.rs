//! Runs a recorded program on the CPU, so that its accuracy can be measured without a compiler or a device.
//!
//! The hardware's approximations are spoiled on purpose, up to the error that `Op` allows them.

use crate::program::{Exit, Inst, Op, Program, Relation, Ty};

impl Program {
    /// The bits of the results, for the bits of the arguments.
    pub fn evaluate(&self, args: &[u128]) -> Vec<u128> {
        let mut values = vec![0; self.types.len()];
        let mut block = &self.blocks[0];
        let mut incoming = args.to_vec();
        loop {
            for (&param, &value) in block.params.iter().zip(&incoming) {
                values[param] = value;
            }
            for inst in &block.insts {
                values[inst.result] =
                    self.execute(inst, &values) & u128::MAX >> (128 - self.types[inst.result].width());
            }
            let read = |ids: &[usize]| ids.iter().map(|&id| values[id]).collect();
            match block.exit {
                Exit::Jump(to, ref args) => (block, incoming) = (&self.blocks[to], read(args)),
                Exit::Branch(condition, then, _) if values[condition] != 0 => block = &self.blocks[then],
                Exit::Branch(_, _, otherwise) => block = &self.blocks[otherwise],
                Exit::Return(ref results) => return read(results),
            }
        }
    }

    fn execute(&self, inst: &Inst, values: &[u128]) -> u128 {
        let mut args = [0; 3];
        for (arg, &id) in args.iter_mut().zip(&inst.args) {
            *arg = values[id];
        }
        let result = self.types[inst.result];
        match (inst.op, inst.args.first().map_or(result, |&id| self.types[id])) {
            (Op::Const(bits), _) => bits,
            (Op::Bitcast, _) => args[0],
            (op, Ty::Int(width)) => integer(op, width, args, result),
            (op, Ty::F32) => single(op, args, self.flushes),
            (op, Ty::F64) => double(op, args, self.flushes),
        }
    }
}

fn integer(op: Op, width: u32, [a, b, c]: [u128; 3], result: Ty) -> u128 {
    let signed = |bits: u128| ((bits << (128 - width)) as i128) >> (128 - width);
    let shift = || {
        assert!(b < width.into(), "a shift of i{width} by {b} is poison");
        b as u32
    };
    match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::Min => signed(a).min(signed(b)) as u128,
        Op::Max => signed(a).max(signed(b)) as u128,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Shl => a << shift(),
        Op::ShrU => a >> shift(),
        Op::ShrS => (signed(a) >> shift()) as u128,
        Op::LeadingZeros => (a.leading_zeros() - (128 - width)).into(),
        Op::Compare(Relation::Below) => (a < b).into(),
        Op::Compare(relation) => holds(relation, signed(a), signed(b)).into(),
        Op::Select if a != 0 => b,
        Op::Select => c,
        Op::ZeroExtend | Op::Truncate => a,
        Op::IntToFloat if result == Ty::F32 => (signed(a) as f32).to_bits().into(),
        Op::IntToFloat => (signed(a) as f64).to_bits().into(),
        Op::Lookup(table) => table.words[a as usize].into(),
        _ => unreachable!("{op:?} takes no integer"),
    }
}

fn holds<T: PartialOrd>(relation: Relation, a: T, b: T) -> bool {
    match relation {
        Relation::Eq => a == b,
        Relation::Ne => a != b,
        Relation::Lt | Relation::Below => a < b,
        Relation::Le => a <= b,
    }
}

/// A number in `-limit..=limit` that depends on every bit of `seed`.
fn noise(seed: u128, limit: i64) -> i64 {
    ((seed as u64 ^ (seed >> 32) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24) as i64 % (2 * limit + 1)
        - limit
}

macro_rules! float {
    ($name:ident, $float:ident, $int:ident, $rcp_ulps:expr, $rsqrt_ulps:expr) => {
        fn $name(op: Op, args: [u128; 3], flushes: bool) -> u128 {
            let [a, b, c] = args.map(|bits| $float::from_bits(bits as _));
            let flush = |x: $float| if x.is_subnormal() { x * 0.0 } else { x };
            let arithmetic = |operation: fn($float, $float) -> $float| {
                if flushes { flush(operation(flush(a), flush(b))) } else { operation(a, b) }
            };
            let estimate = |function: fn(f64) -> f64, ulps: f64| {
                let real = function(flush(a).into());
                let exact = flush(real as $float);
                // Rounding takes up half an ULP on one side, and none on the other.
                let error =
                    (f64::from(exact).abs() - real.abs()) / f64::from(exact.abs().next_up() - exact.abs());
                let steps = noise(args[0], ulps as i64);
                let steps = if (steps as f64 + error).abs() > ulps { steps - steps.signum() } else { steps };
                let spoiled = $float::from_bits((exact.to_bits() as i64).wrapping_add(steps) as _);
                // Hardware gets the powers of two right.
                let is_power_of_two = exact.to_bits().trailing_zeros() >= $float::MANTISSA_DIGITS - 1;
                if exact.is_normal() && spoiled.is_normal() && !is_power_of_two { spoiled } else { exact }
            };
            let result = match op {
                Op::Add => arithmetic(|a, b| a + b),
                Op::Sub => arithmetic(|a, b| a - b),
                Op::Mul => arithmetic(|a, b| a * b),
                Op::Div => a / b,
                Op::Min => a.min(b),
                Op::Max => a.max(b),
                Op::Neg => -a,
                Op::Abs => a.abs(),
                Op::CopySign => a.copysign(b),
                Op::Fma if flushes => flush(flush(a).mul_add(flush(b), flush(c))),
                Op::Fma => a.mul_add(b, c),
                Op::Trunc => a.trunc(),
                Op::RoundEven => a.round_ties_even(),
                Op::ApproxRcp => estimate(f64::recip, $rcp_ulps),
                Op::ApproxRsqrt => estimate(|x| x.sqrt().recip(), $rsqrt_ulps),
                Op::ApproxExp2 => estimate(f64::exp2, 1.5),
                Op::ApproxLog2 => estimate(f64::log2, 1.5) + noise(args[0], 4) as $float / 16_777_216.0,
                Op::Compare(relation) => return holds(relation, a, b).into(),
                Op::FloatToInt => {
                    assert!(a.abs() < $int::MAX as $float, "converting {a} to an integer is poison");
                    return a as $int as u128;
                }
                _ => unreachable!("{op:?} takes no float"),
            };
            result.to_bits().into()
        }
    };
}
float!(single, f32, i32, 2.5, 2.0);
float!(double, f64, i64, 4_294_967_296.0, 4_294_967_296.0);
