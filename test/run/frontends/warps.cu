// Shuffles in segments and past their ends, votes under a partial mask, matching, and a counting barrier.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.ll
// RUN: sed -e 's/grid = .2./grid = [1]/' -e 's/block = .16./block = [32]/' %S/Inputs/launch.toml > %t.toml
// RUN: kopt-run %t.ll --launch=%t.toml --device=interp | FileCheck %s
// RUN: kopt-run %t.ll --launch=%t.toml --device=host | FileCheck %s
// RUN: kopt-run %t.ll --launch=%t.toml --device=interp --subgroup-size=64 --pass-pipeline='builtin.module(set-target{name=amdgpu})' | FileCheck %s
// RUN: kopt %t.ll --target=amdgpu -o %t.o
// CHECK: output: {{.*}} = [{{(1, )+}}1]

#include "Inputs/cuda.h"

extern "C" __global__ void run(const int *input, int *output, int n) {
  int lane = __nvvm_read_ptx_sreg_laneid(), x = input[lane], segments_of_8 = 24 << 8;
  bool ok = __nvvm_shfl_sync_down_i32(~0u, x, 3, segments_of_8 | 31) == input[lane % 8 < 5 ? lane + 3 : lane];
  ok &= __nvvm_shfl_sync_up_i32(~0u, x, 2, segments_of_8) == input[lane % 8 < 2 ? lane : lane - 2];
  ok &= __nvvm_shfl_sync_idx_i32(~0u, x, 9, segments_of_8 | 31) == input[lane / 8 * 8 + 1];
  ok &= __nvvm_shfl_sync_bfly_f32(~0u, x, 17, 31) == input[lane ^ 17];
  unsigned odd = 0, alike = 0;
  int sum = 0, most = -1;
  for (int other = 0; other < n; other++) {
    odd |= unsigned(input[other] & 1) << other, alike |= unsigned((input[other] & 3) == (x & 3)) << other;
    sum += input[other];
    if (input[other] & 1 && input[other] > most) most = input[other];
  }
  ok &= __nvvm_vote_ballot_sync(~0u, x & 1) == odd;
  ok &= __nvvm_match_any_sync_i32(~0u, x & 3) == alike;
  ok &= __nvvm_redux_sync_add(x, ~0u) == sum;
  ok &= __nvvm_read_ptx_sreg_lanemask_lt() == (1u << lane) - 1;
  if (x & 1) {
    ok &= __nvvm_vote_all_sync(odd, x != 0);
    ok &= __nvvm_redux_sync_max(x, odd) == most;
  }
  ok &= __nvvm_bar0_popc(x & 1) == __builtin_popcount(odd);
  output[lane] = ok;
}
