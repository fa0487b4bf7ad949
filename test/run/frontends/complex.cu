// Products and quotients of `_Complex` numbers, of every pair with zeros, infinities and NaNs in it.
// Each work-item digests its results. The expected values are those of compiler-rt.
//
// REQUIRES: clang
// RUN: %cuda -ffp-contract=off -O0 -g %s -o %t.0.ll
// RUN: %cuda -ffp-contract=off -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [79824697, 18441091, 95839583, 88808880, 47656379, 14138040, 81298129, 34850200,
// CHECK-SAME: 70187018, 49224922, 47264726, 70187018, 320032, 43104310, 21622162, 70187018,
// CHECK-SAME: 7155299, 7609681, 72607260, 78587858, 70365183, 2087708, 92209220, 45609144,
// CHECK-SAME: 55425542, 9242314, 19741974, 42384238, 81733656, 95871004, 31923192, 35583558]

#include "Inputs/cuda.h"

// Tiny numbers count as zero, since a device may flush them.
template <class T> __device__ unsigned digest(T x) {
  if (x != x) return 1;
  double size = __builtin_fabs(x);
  unsigned kind = __builtin_isinf(x) ? 2 : size < 1e-30 ? 3 : 4 + unsigned(__builtin_fmin(size, 99.0) * 16);
  return 2 * kind + !!__builtin_signbit(x);
}

// The square of `huge` overflows.
template <class Complex, class T> __device__ unsigned all_pairs(int i, T huge) {
  const T inf = __builtin_inf(), parts[] = {0, 2, -inf, __builtin_nan(""), -huge, -0.5, inf, -0.0};
  unsigned sum = 0;
  for (int j = 0; j < 128; j++) {
    Complex z = {parts[i % 8], parts[i / 8 * 2 + j / 64]}, w = {parts[j % 8], parts[j / 8 % 8]};
    Complex product = z * w, quotient = z / w;
    for (T part : (T[]){__real__ product, __imag__ product, __real__ quotient, __imag__ quotient})
      sum = (sum * 31 + digest(part)) % 9973;
  }
  return sum;
}

extern "C" __global__ void run(const int *input, int *output, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  output[i] = all_pairs<_Complex float>(i, 0x1p70f) * 10000 + all_pairs<_Complex double>(i, 0x1p520);
}
