// `putchar` gives the character that it wrote, and `puts` a number that is not negative.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: A100%d
// CHECK: output: {{.*}} = [65, 1, 0,

#include "Inputs/cuda.h"

extern "C" __device__ int putchar(int), puts(const char *);

extern "C" __global__ void run(const int *input, int *output, int n) {
  if (blockIdx.x + threadIdx.x > 0) return;
  output[0] = putchar('A' - 8 * n);
  output[1] = puts(n > 0 ? "100%d" : "none") >= 0;
}
