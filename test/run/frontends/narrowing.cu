// A cast to a narrower float rounds, although CUDA allows contraction by default.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [2048, 16777216, 0,

#include "Inputs/cuda.h"

extern "C" __global__ void run(const int *input, int *output, int n) {
  if (blockIdx.x + threadIdx.x > 0) return;
  float single = 2048 + n / 32;
  double wide = (1 << 24) + n / 32;
  output[0] = float(_Float16(single)) + input[11];
  output[1] = double(float(wide)) + input[11];
}
