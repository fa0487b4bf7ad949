// An open-addressed table in shared memory, filled with compare-and-swap, then searched.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [200, 501, 302, 200, 304, 105, 304, 501,
// CHECK-SAME: 208, 304, 302, 501, 501, 302, 208, 501,
// CHECK-SAME: 316, 317, 418, 319, 316, 316, 122, 418,
// CHECK-SAME: 418, 225, 319, 317, 418, 225, 319, 317]

#include "Inputs/cuda.h"

template <int Slots> struct Table {
  int keys[Slots], counts[Slots], first[Slots];

  __device__ int slot(int key) {
    for (unsigned at = key * 2654435761u >> 16;; at++) {
      int seen = atomicCAS(&keys[at % Slots], -1, key);
      if (seen == -1 || seen == key) return at % Slots;
    }
  }
};

extern "C" __global__ void run(const int *input, int *output, int n) {
  __shared__ Table<16> table;
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  table.keys[t] = -1, table.counts[t] = 0, table.first[t] = n;
  __syncthreads();
  int slot = table.slot((unsigned)input[i] % 7);
  atomicAdd(&table.counts[slot], 1);
  atomicMin(&table.first[slot], i);
  __syncthreads();
  output[i] = 100 * table.counts[slot] + table.first[slot];
}
