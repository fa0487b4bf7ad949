// A function of the user's with variable arguments, and calls through pointers to members.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: kopt-run %t.0.ll %launch --device=interp | FileCheck %s
// RUN: kopt-run %t.3.ll %launch --device=host | FileCheck %s
// CHECK: output: {{.*}} = [{{(1, )+}}1]

#include "Inputs/cuda.h"

struct Term {
  int k;
  __device__ int plus(int x) const { return x + k; }
  __device__ int times(int x) const { return x * k; }
};

__device__ __attribute__((noinline)) long sum(const char *kinds, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, kinds);
  long total = 0;
  for (; *kinds; kinds++) {
    if (*kinds == 'i') total += __builtin_va_arg(list, int);
    if (*kinds == 'd') total += __builtin_va_arg(list, double);
    if (*kinds == 't') total += __builtin_va_arg(list, Term).k;
  }
  __builtin_va_end(list);
  return total;
}

extern "C" __global__ void run(const int *input, int *output, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, x = input[i];
  auto apply = x & 1 ? &Term::plus : &Term::times;
  output[i] = sum("idti", (Term{n}.*apply)(x), 4.0, Term{i}, -1) == (x & 1 ? x + n : x * n) + i + 3;
}
