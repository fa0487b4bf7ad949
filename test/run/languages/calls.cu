// Functions that stay calls: with several results, pointers of every space, globals, ids, and sharing their slots.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]

// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// PTX-DAG: .func {{.*}}divide
// PTX-DAG: .func {{.*}}sum_of
// PTX-DAG: .func {{.*}}count
// RUN: kopt %t.ll --target=vulkan --emit=asm | FileCheck %s --check-prefix=SPIRV
// RUN: kopt %t.ll --target=opencl --emit=asm | FileCheck %s --check-prefix=SPIRV
// SPIRV-COUNT-4: OpFunctionCall

#include "Inputs/check.h"

#define CALLED __device__ __attribute__((noinline))

struct Division {
  unsigned quotient;
  unsigned long long remainder;
  bool is_exact;
};

__device__ int counts[64];
__constant__ int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

CALLED Division divide(unsigned x, unsigned y) { return {x / y, x % y, x % y == 0}; }
CALLED __int128 square(__int128 x) { return x * x; }
CALLED int count(int step) { return counts[threadIdx.x] += step * primes[step & 7]; }

CALLED int sum_of(const int *numbers, int length) {
  int sum = 0;
  for (int i = 0; i < length; i++) sum += numbers[i];
  return sum;
}

__device__ int last_of_squares(int length, int scale) {
  int squares[300];
#pragma nounroll
  for (int i = 0; i < length; i++) squares[i] = scale * i * i;
  return sum_of(squares + length - 1, 1);
}

extern "C" __global__ void run(int *failed, int *memory) {
  __shared__ int shared[64];
  int t = threadIdx.x, own[3] = {t, 1, 2};
  Division first = divide(t, 5), second = divide(first.quotient + 7, t + 1);
  EXPECT(first.quotient * 5 + first.remainder == t && first.is_exact == (t % 5 == 0));
  EXPECT(second.quotient * (t + 1) + second.remainder == t / 5 + 7);
  EXPECT(square((__int128)t << 40) >> 80 == t * t);
  EXPECT(count(t) == t * primes[t & 7] && count(1) == t * primes[t & 7] + 3);

  memory[t] = shared[t] = t;
  __syncthreads();
  EXPECT(sum_of(memory, t) == t * (t - 1) / 2 && sum_of(shared, 64) == 2016 && sum_of(own, 3) == t + 3);

  // The first array is live across the others.
  int kept[300];
#pragma nounroll
  for (int i = 0; i <= t; i++) kept[i] = -i;
#pragma nounroll
  for (int i = 1; i <= t % 4; i++) EXPECT(last_of_squares(t + 1, i) + last_of_squares(i + 1, 2) == i * t * t + 2 * i * i);
  EXPECT(sum_of(kept, t + 1) == -t * (t + 1) / 2);
}
