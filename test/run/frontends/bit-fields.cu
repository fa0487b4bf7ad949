// Bit fields, a table of strings, a pointer to a member, and libdevice's integer and exact functions.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [61148, 1049660, 1838, 64761, 40342, 1081444, 49062, 63778,
// CHECK-SAME: 7546, 1056657, 62323, 65327, 45918, 64230, 1108421, 54726,
// CHECK-SAME: 63324, 51969, 1049228, 60679, 95328, 65222, 1066646, 59696,
// CHECK-SAME: 32764, 63923, 8609, 1052576, 64915, 42503, 57042, 1049111]

#include "Inputs/cuda.h"

struct Packet {
  unsigned kind : 3;
  int delta : 11;
  unsigned long long stamp : 40;
  bool urgent : 1;
};
struct Pair {
  int low, high;
};
__device__ const char *const NAMES[] = {"zero", "one", "two", "three", "", "five"};
__constant__ int Pair::*const HALVES[] = {&Pair::low, &Pair::high};

__device__ static Packet decode(int word) { return {unsigned(word) & 7, word >> 3, 977ull * word, word < 0}; }

__device__ static int length(const char *text) {
  const char *end = text;
  while (*end) end++;
  return end - text;
}

extern "C" __global__ void run(const int *input, int *output, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, x = input[i], exponent;
  Packet packet = decode(x);
  Pair pair{packet.delta, int(packet.stamp >> 20)};
  unsigned sum = pair.*HALVES[packet.urgent] + length(NAMES[packet.kind % 6]);
  sum += __nv_clz(x) + 3 * __nv_ffs(x) + __nv_mulhi(x, 0x12345678) + (__nv_brev(x) >> 24) + __nv_sad(x, i, 1);
  sum += __nv_byte_perm(x, ~x, 0x0541) & 0xffff;
  float whole, part = __nv_modff(x * 0.375f, &whole), fraction = __nv_frexpf(x, &exponent);
  sum += __nv_float2int_rn(__nv_ldexpf(fraction, 4)) + exponent + __nv_float2int_rd(8 * part - 0.5f) + int(whole);
  output[i] = sum + int(__nv_fmodf(x, 9) + 4 * __nv_saturatef(x / 64.0f));
}
