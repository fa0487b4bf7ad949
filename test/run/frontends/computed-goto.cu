// Threaded interpreters: one with a table of labels, and one with a table of their distances.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [{{(1, )+}}1]

#include "Inputs/cuda.h"

__device__ unsigned with_switch(unsigned code, unsigned x) {
  for (; code % 4 != 0; code /= 4)
    x = code % 4 == 1 ? x + 7 : code % 4 == 2 ? x * 3 : x ^ code;
  return x;
}

__device__ unsigned with_labels(unsigned code, unsigned x) {
  static const void *const table[] = {&&stop, &&add, &&triple, &&mix};
  goto *table[code % 4];
add:
  x += 7;
  goto *table[(code /= 4) % 4];
triple:
  x *= 3;
  goto *table[(code /= 4) % 4];
mix:
  x ^= code;
  goto *table[(code /= 4) % 4];
stop:
  return x;
}

__device__ unsigned with_distances(unsigned code, unsigned x) {
#define FROM_ADD(label) int((char *)&&label - (char *)&&add)
#define NEXT goto *((char *)&&add + table[code % 4])
  static const int table[] = {FROM_ADD(stop), FROM_ADD(add), FROM_ADD(triple), FROM_ADD(mix)};
  NEXT;
add:
  x += 7, code /= 4;
  NEXT;
triple:
  x *= 3, code /= 4;
  NEXT;
mix:
  x ^= code, code /= 4;
  NEXT;
stop:
  return x;
}

extern "C" __global__ void run(const int *input, int *output, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned expected = with_switch(input[i], i);
  output[i] = with_labels(input[i], i) == expected && with_distances(input[i], i) == expected;
}
