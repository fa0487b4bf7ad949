// Work-items spin for later ones, of their own workgroup and of others.
//
// REQUIRES: clang
// DEFINE: %{kernel} =
// DEFINE: %{grid} = 2
// DEFINE: %{plan} = sed -e s/KERNEL/%{kernel}/ -e 's/grid = .2./grid = [%{grid}]/' %S/Inputs/spin.toml > %t.toml
// DEFINE: %{on} = timeout 20 kopt-run %t.ll --launch=%t.toml --device
// DEFINE: %{check} = FileCheck %s --check-prefix=%{kernel}
// DEFINE: %{run} = %{plan} && %{on}=host | %{check}
// DEFINE: %{run-all} = %{run} && %{on}=interp | %{check}
// RUN: %cuda -O1 -gline-tables-only %s -o %t.ll

#include "Inputs/cuda.h"

#define KERNEL(name) extern "C" __global__ void name(int *out, int *words)
#define load(p) __atomic_load_n(p, __ATOMIC_ACQUIRE)
#define store(p, value) __atomic_store_n(p, value, __ATOMIC_RELEASE)

// REDEFINE: %{kernel} = suffix_sum
// RUN: %{run-all}
// RUN: %{on}=host --check-passes | %{check}
// suffix_sum: out: i32[4] = [40, 40, 0, 0]
KERNEL(suffix_sum) {
  int *sums = words + blockIdx.x * blockDim.x, t = threadIdx.x, after = 0;
  if (t + 1 < blockDim.x)
    while (!(after = load(&sums[t + 1]))) {}
  store(&sums[t], after + 1);
  if (t == 0) out[blockIdx.x] = after + 1;
}

// REDEFINE: %{kernel} = volatile_flag
// RUN: %{run}
// volatile_flag: out: i32[4] = [7, 7, 0, 0]
KERNEL(volatile_flag) {
  __shared__ volatile int flag;
  if (threadIdx.x == 0) flag = 0;
  __syncthreads();
  if (threadIdx.x == blockDim.x - 1) flag = 7;
  while (!flag) {}
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = flag;
}

// Lane 0 waits for the other lanes, which have shuffles and ballots to do first. Then they wait for it.
// REDEFINE: %{kernel} = lanes_go_ahead
// RUN: %{run-all}
// RUN: %{on}=host --check-passes | %{check}
// lanes_go_ahead: out: i32[4] = [91, 91, 91, 91]
KERNEL(lanes_go_ahead) {
  int lane = threadIdx.x, seen = 0, *flag = words + blockIdx.x;
  if (lane >= 32) return;
  if (lane == 0) {
    while (!(seen = load(flag))) {}
  } else {
    int sum = 0;
#pragma unroll 1
    for (int k = 1; k <= 3; k++) {
      sum += __nvvm_shfl_sync_idx_i32(~1u, 10 * lane, k, 31);
      if (lane < 8) sum += k == 2 ? __builtin_popcount(__nvvm_vote_ballot_sync(0xfe, 1)) : 12;
    }
    if (lane == 5) store(flag, sum);
  }
  seen = __nvvm_shfl_sync_idx_i32(~0u, seen, 0, 31);
  if (lane == 9 || lane == 31) out[2 * blockIdx.x + (lane == 31)] = seen;
}

// No workgroup ends before all have started.
// REDEFINE: %{kernel} = grid_barrier
// REDEFINE: %{grid} = 100
// RUN: %{plan} && env RAYON_NUM_THREADS=2 %{on}=host | %{check}
// grid_barrier: out: i32[4] = [100, 200, 300, 0]
KERNEL(grid_barrier) {
  for (int phase = 1; phase <= 3; phase++) {
    __syncthreads();
    if (threadIdx.x == 0) {
      __atomic_fetch_add(&words[phase], phase, __ATOMIC_ACQ_REL);
      while (load(&words[phase]) < phase * gridDim.x) {}
    }
    __syncthreads();
    if (blockIdx.x == 0 && threadIdx.x == 1) out[phase - 1] = words[phase];
  }
}

// REDEFINE: %{kernel} = in_recursion
// REDEFINE: %{grid} = 9
// RUN: %{plan} && env RAYON_NUM_THREADS=1 %{on}=host | %{check}
// in_recursion: out: i32[4] = [10, 0, 0, 0]
__device__ int await(int *flag, int depth) {
  if (depth > 1) return await(flag, depth - 1) + await(flag, depth - 2);
  while (!load(flag)) {}
  return *flag;
}

KERNEL(in_recursion) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x == gridDim.x - 1) store(words, 2);
  if (blockIdx.x == 0) *out = await(words, gridDim.x / 2);
}
