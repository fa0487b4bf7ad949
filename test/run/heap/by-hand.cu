// About 100 MiB pass through a heap of 1 MiB. Each block is filled and then checked, so two that overlap would show.
//
// REQUIRES: clang
// DEFINE: %{args} = %t.ll --launch=%S/Inputs/by-hand.toml --heap-size=1M
// RUN: %cuda -O1 %s -o %t.ll
// RUN: %on-each-device
// CHECK: wrong: i32[3] = [0, 0, 0]

#include "Inputs/device.h"

__device__ static void fill(int *block, int from, int to, int seed) {
  for (int k = from; k < to; k++) block[k] = seed + k;
}

__device__ static void check(const int *block, int count, int seed, int *wrong) {
  for (int k = 0; k < count; k++)
    if (block[k] != seed + k) __nvvm_atom_add_gen_i(wrong, 1);
}

// Four blocks at a time, of sizes that change, are freed in another order than they were made in.
extern "C" __global__ void churn(int *wrong, int iterations) {
  int *blocks[4] = {}, counts[4] = {};
  unsigned random = index();
  for (int i = 0; i < iterations; i++) {
    random = random * 1664525 + 1013904223;
    int which = random >> 30, seed = index() << 12 | which << 10;
    check(blocks[which], counts[which], seed, wrong);
    free(blocks[which]);
    counts[which] = random >> 8 & 127;
    blocks[which] = (int *)malloc(4 * counts[which]);
    fill(blocks[which], 0, counts[which], seed);
  }
  for (int *block : blocks) free(block);
}

extern "C" __global__ void grow(int *wrong, int most) {
  int *block = (int *)aligned_alloc(256, 4);
  if ((size_t)block % 256) wrong[1] = 1;
  fill(block, 0, 1, index());
  for (int count = 1; count < most; count += 7) {
    block = (int *)realloc(block, 4 * (count + 7));
    fill(block, count, count + 7, index());
  }
  check(block, most, index(), wrong + 1);
  free(block);
}

// One kernel frees what another has made.
extern "C" __global__ void make(int **kept, int count) {
  kept[index()] = (int *)malloc(4 * count);
  fill(kept[index()], 0, count, index());
}

extern "C" __global__ void drop(int **kept, int count, int *wrong) {
  check(kept[index()], count, index(), wrong + 2);
  free(kept[index()]);
}
