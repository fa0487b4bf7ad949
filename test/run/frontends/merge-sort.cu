// A bottom-up merge sort that swaps two shared buffers, with a comparison passed as a lambda.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [-886, -795, -399, -91, 2, 8, 11, 210,
// CHECK-SAME: 215, 303, 406, 513, 700, 707, 712, 904,
// CHECK-SAME: -489, -198, -85, 6, 13, 101, 105, 110,
// CHECK-SAME: 212, 307, 314, 504, 609, 800, 808, 903]

#include "Inputs/cuda.h"

struct Item {
  int key;
  unsigned char origin;
};

template <class Before> __device__ int rank(const Item *run, int length, Before before) {
  int low = 0;
  for (int high = length; low < high;) {
    int middle = (low + high) / 2;
    before(run[middle]) ? low = middle + 1 : high = middle;
  }
  return low;
}

extern "C" __global__ void run(const int *input, int *output, int n) {
  __shared__ Item first[16], second[16];
  Item *from = first, *to = second;
  int t = threadIdx.x, base = blockIdx.x * blockDim.x;
  from[t] = {input[base + t] % 10, (unsigned char)t};
  for (int width = 1; width < blockDim.x; width *= 2) {
    __syncthreads();
    Item mine = from[t];
    bool is_right = t & width;
    auto before = [&](const Item &other) { return is_right ? other.key <= mine.key : other.key < mine.key; };
    to[(t & -2 * width) + t % width + rank(from + ((t & -width) ^ width), width, before)] = mine;
    Item *old = from;
    from = to, to = old;
  }
  __syncthreads();
  output[base + t] = 100 * from[t].key + from[t].origin;
}
