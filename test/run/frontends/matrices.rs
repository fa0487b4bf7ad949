// Small matrices as nested arrays, with operator traits, float casts, and a 128-bit checksum.
//
// RUN: %rustc -C opt-level=0 -g %s -o %t.0.ll
// RUN: %rustc -C opt-level=3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [634964, 690527, 512581, 453971, 974352, 296896, 784995, 377650,
// CHECK-SAME: 77808, 216881, 363248, 18119, 314853, 370985, 394022, 595387,
// CHECK-SAME: 872599, 18119, 463515, 668059, 360755, 741522, 985637, 18119,
// CHECK-SAME: 447433, 432186, 315081, 80268, 711287, 18119, 486774, 368996]

#![no_std]
#![feature(link_llvm_intrinsics)]

#[path = "Inputs/thread.rs"]
mod thread;

#[derive(Clone, Copy)]
struct Matrix<const N: usize>([[f32; N]; N]);

impl<const N: usize> core::ops::Mul for Matrix<N> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let entry = |row: usize, column: usize| (0..N).map(|k| self.0[row][k] * other.0[k][column]).sum();
        Self(core::array::from_fn(|row| core::array::from_fn(|column| entry(row, column))))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn run(input: *const i32, output: *mut i32, n: i32) {
    let i = thread::index();
    let at = |k: usize| unsafe { *input.add((i + k) % n as usize) }.clamp(-9, 9) as f32;
    let matrix = Matrix::<3>(core::array::from_fn(|row| [at(row), at(row + 3).abs(), at(row + 6).max(-2.0)]));
    let power = (0..i % 3).fold(matrix, |power, _| power * matrix);
    let sum =
        power.0.iter().flatten().fold(1u128, |sum, &x| sum.wrapping_mul(0x1_0000_0001_b3) ^ x as i8 as u128);
    unsafe { *output.add(i) = (sum % 1_000_003) as i32 + sum.leading_zeros() as i32 };
}
