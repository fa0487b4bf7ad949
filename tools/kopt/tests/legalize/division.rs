//! Division of 64-bit integers, by variables and by constants, where an estimate is most likely to be off.

use num_bigint::BigInt;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::harness::{EVERYWHERE, Kernel};

type Exact = fn(u64, u64) -> u64;

const OPS: [(&str, Exact); 4] = [
    ("divui", |a, d| a / d),
    ("remui", |a, d| a % d),
    ("divsi", |a, d| (a.cast_signed() / d.cast_signed()).cast_unsigned()),
    ("remsi", |a, d| (a.cast_signed() % d.cast_signed()).cast_unsigned()),
];

const CONSTANTS: [i64; 12] = [1, 2, 3, 7, 33, 641, 1 << 32, (1 << 32) + 1, i64::MAX, i64::MIN, -2, -7];

#[test]
fn quotients_and_remainders_are_exact_beside_multiples() {
    let mut kernel = Kernel::default();
    kernel.operand("a", "i64");
    kernel.operand("d", "i64");
    for (op, _) in OPS {
        kernel.result(&format!("%r = arith.{op} %a, %d : i64"), "i64");
        for constant in CONSTANTS {
            kernel.result(
                &format!("%s = arith.constant {constant} : i64\n%r = arith.{op} %a, %s : i64"),
                "i64",
            );
        }
    }

    let mut rng = SmallRng::seed_from_u64(1);
    let mut pair = || {
        let divisor = match rng.random_range(0..3) {
            0 => CONSTANTS[rng.random_range(0..CONSTANTS.len())].cast_unsigned(),
            1 => (u64::MAX >> rng.random_range(0..63)).wrapping_add(rng.random_range(0..3)),
            _ => rng.random::<u64>() >> rng.random_range(0..64),
        };
        let divisor = divisor.clamp(1, u64::MAX - 1);
        let multiple =
            [u64::MAX, rng.random(), rng.random::<u32>().into()][rng.random_range(0..3)] / divisor * divisor;
        [multiple.wrapping_add_signed(rng.random_range(-1..=1)), divisor]
    };
    let pairs: Vec<_> = (0..1500).map(|_| pair()).collect();
    let records: Vec<_> = pairs.iter().map(|pair| pair.map(BigInt::from).to_vec()).collect();
    for place in EVERYWHERE {
        for (&[a, d], results) in pairs.iter().zip(kernel.run(place, &records).unwrap_or_default()) {
            let divisors = || std::iter::once(d).chain(CONSTANTS.map(i64::cast_unsigned));
            let cases = OPS.iter().flat_map(|op| divisors().map(move |divisor| (op, divisor)));
            for (((op, exact), divisor), result) in cases.zip(results) {
                assert_eq!(result, exact(a, divisor).into(), "{op} of {a} by {divisor} on {place:?}");
            }
        }
    }
}
