// Barriers and `.sync` instructions count the threads that have not returned.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]

#include "Inputs/check.h"

extern "C" __global__ void run(int *failed, int *memory) {
  int t = threadIdx.x, steps = 0, same;
  for (int x = t % 32 + 1 + memory[t]; x > 1; x /= 2) steps++;
  EXPECT(__nvvm_redux_sync_add(steps, ~0u) == 103);
  if (t >= 40) return;
  EXPECT(__nvvm_bar0_popc(t % 2) == 20);
  EXPECT(__nvvm_bar0_and(t < 40) && !__nvvm_bar0_and(t != 39));
  EXPECT(__nvvm_bar0_or(t == 39) && !__nvvm_bar0_or(t >= 40));
  unsigned present = t < 32 ? ~0u : 0xff;
  EXPECT(__nvvm_redux_sync_max(-t, ~0u) == -(t / 32 * 32));
  EXPECT(__nvvm_match_any_sync_i64(~0u, (long long)(t % 2) << 40) == ((0x55555555 << t % 2) & present));
  EXPECT(__nvvm_match_all_sync_i32p(~0u, t / 32, &same) == present && same);
  EXPECT(__nvvm_match_all_sync_i32p(~0u, t, &same) == 0 && !same);
}
