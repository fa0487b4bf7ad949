// The lanes of a `.sync` instruction, and the threads at a `barrier.sync`, meet from wherever they are.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]

#include "Inputs/check.h"

extern "C" __global__ void run(int *failed, int *memory) {
  int t = threadIdx.x, lane = t % 32;
  if (lane < 16)
    EXPECT(__nvvm_shfl_sync_bfly_i32(~0u, t + 1, 16, 31) == (t + 16) * 100);
  else
    EXPECT(__nvvm_shfl_sync_bfly_i32(~0u, t * 100, 16, 31) == t - 15);

  // Each lane gets there in an iteration of its own, and then a quarter of the warp meets on its way to the next.
#pragma nounroll
  for (int i = 0; i < 4; i++)
    if (i == lane % 4) EXPECT(__nvvm_shfl_sync_idx_i32(~0u, i, 31 - lane, 31) == 3 - i);
  if (lane >= 24) EXPECT(__nvvm_vote_ballot_sync(0xff000000, lane & 1) == 0xaa000000);
  if (lane % 3)
    EXPECT(__nvvm_vote_ballot_sync(~0u, lane < 8) == 0xff);
  else
    memory[t] = __nvvm_vote_ballot_sync(~0u, lane * lane < 50);

  __shared__ int shared[64];
  if (t % 2) {
    shared[t] = 3 * t;
    __nvvm_barrier_sync(0);
    EXPECT(shared[t - 1] == -(t - 1));
  } else {
    shared[t] = -t;
    __nvvm_barrier_sync(0);
    EXPECT(shared[t + 1] == 3 * (t + 1));
  }

  // Those that have returned are not waited for.
  if (lane >= 20) return;
  EXPECT(__nvvm_redux_sync_add(lane, ~0u) == 190);
}
