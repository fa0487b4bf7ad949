// The size of dynamic shared memory, also in a function that stays a call, and a barrier of the whole grid as
// cooperative groups write it.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]
//
// DEFINE: %{run} = kopt-run %t.ll --launch=%S/Inputs/grid.toml
// RUN: %{run} --device=interp | FileCheck %s --check-prefix=GRID
// RUN: %{run} --device=host | FileCheck %s --check-prefix=GRID
// RUN: %if pocl %{ env POCL_CPU_MAX_CU_COUNT=4 %{run} --device=opencl | FileCheck %s --check-prefix=GRID %}
// RUN: %if vulkan %{ env LP_NUM_THREADS=4 %{run} --device=vulkan | FileCheck %s --check-prefix=GRID %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s --check-prefix=GRID %}
// GRID: ring: i32[4] = [3, 4, 1, 2]
// GRID: sizes: i32[1] = [100]
//
// RUN: %if pocl %{ env POCL_CPU_MAX_CU_COUNT=3 not %{run} --device=opencl 2>&1 | FileCheck %s --check-prefix=MANY %}
// MANY: kernel `rotate` synchronizes its grid, whose 4 workgroups exceed the 3 that run at once
//
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// PTX-DAG: %dynamic_smem_size
// PTX-DAG: %envreg1
// PTX-DAG: %envreg2

#include "Inputs/check.h"

__device__ unsigned shared_bytes(int depth) {
  unsigned bytes;
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
  return depth < 2 ? bytes : shared_bytes(depth - 1) ^ shared_bytes(depth - 2) ^ bytes;
}

__device__ unsigned *workspace() {
  unsigned high, low;
  asm("mov.u32 %0, %%envreg1;" : "=r"(high));
  asm("mov.u32 %0, %%envreg2;" : "=r"(low));
  return (unsigned *)((unsigned long long)high << 32 | low);
}

// The arrivals add up to a flip of the highest bit.
__device__ void sync_grid() {
  __syncthreads();
  if (threadIdx.x == 0) {
    unsigned *barrier = workspace() + 1, before, now;
    unsigned share = blockIdx.x == 0 ? 0x80000000 - (gridDim.x - 1) : 1;
    asm volatile("atom.add.release.gpu.u32 %0, [%1], %2;" : "=r"(before) : "l"(barrier), "r"(share) : "memory");
    do asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(now) : "l"(barrier) : "memory");
    while (((before ^ now) & 0x80000000) == 0);
  }
  __syncthreads();
}

extern "C" __global__ void rotate(int *ring, int steps) {
  for (int step = 0; step < steps; step++) {
    int next = ring[(blockIdx.x + 1) % gridDim.x];
    sync_grid();
    if (threadIdx.x == 5) ring[blockIdx.x] = next;
    sync_grid();
  }
}

extern "C" __global__ void measure(int *sizes) { *sizes = shared_bytes(*sizes); }

extern "C" __global__ void run(int *failed, int *) { EXPECT(shared_bytes(threadIdx.x % 4) == 0); }
