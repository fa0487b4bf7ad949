// Numba's barrier of the grid, which calls CUDA's device runtime, and tests of an address that is chosen at run time.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]
//
// DEFINE: %{run} = kopt-run %t.ll --launch=%S/Inputs/grid.toml
// RUN: %{run} --device=interp | FileCheck %s --check-prefix=GRID
// RUN: %{run} --device=host | FileCheck %s --check-prefix=GRID
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s --check-prefix=GRID %}
// GRID: ring: i32[4] = [3, 4, 1, 2]

#include "Inputs/check.h"

extern "C" __device__ unsigned long long cudaCGGetIntrinsicHandle(int scope);
extern "C" __device__ int cudaCGSynchronize(unsigned long long handle, unsigned flags);

extern "C" __global__ void rotate(int *ring, int steps) {
  for (int step = 0; step < steps; step++) {
    int next = ring[(blockIdx.x + 1) % gridDim.x];
    cudaCGSynchronize(cudaCGGetIntrinsicHandle(1), 0);
    if (threadIdx.x == 5) ring[blockIdx.x] = next;
    cudaCGSynchronize(cudaCGGetIntrinsicHandle(1), 0);
  }
}

extern "C" __global__ void measure(int *) {}

extern "C" __global__ void run(int *failed, int *memory) {
  int *either = threadIdx.x % 2 ? failed : memory;
#pragma nounroll
  for (int i = 0; i < threadIdx.x % 3; i++, either++) EXPECT(__nvvm_isspacep_global(either));
}
