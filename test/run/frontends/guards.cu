// The host skips a guard only where every work-item of the workgroup passes it, also where indices wrap.
//
// REQUIRES: clang
// RUN: %cuda -O1 %s -o %t.ll
// RUN: kopt %t.ll --target=host --emit=mlir | FileCheck %s
// RUN: rm -rf %t.interp %t.host
// RUN: kopt-run %t.ll --launch=%S/Inputs/guards.toml --device=interp --out-dir=%t.interp
// RUN: kopt-run %t.ll --launch=%S/Inputs/guards.toml --device=host --out-dir=%t.host
// RUN: diff -r %t.interp %t.host

#include "Inputs/cuda.h"

using u32 = unsigned;
using u64 = unsigned long long;

// Each launch tries 16 starts, a few apart, one for each plane of the grid.
#define KERNEL(name) extern "C" __global__ void name(u32 *out, u32 base, u32 bound, u32 factor)
#define X (blockIdx.x * blockDim.x + threadIdx.x)
#define Y (blockIdx.y * blockDim.y + threadIdx.y)
#define START (base + 5 * blockIdx.z)
#define NOTE(value) (out[(blockIdx.z * 6 + Y) * 30 + X] = 31 * out[(blockIdx.z * 6 + Y) * 30 + X] + (value))

// CHECK-COUNT-6: host.versions
KERNEL(signed_bound) {
  if ((int)(START + X) < (int)bound) NOTE(1);
}

KERNEL(unsigned_range) {
  u32 i = START + X;
  if (i > factor && i <= bound) NOTE(2);
}

KERNEL(all_but_one) {
  if (START + X != bound) NOTE(3);
}

KERNEL(extended) {
  if ((long long)(int)(START + X) + 7 < (long long)(int)bound) NOTE(4);
}

KERNEL(two_dimensions) {
  if (Y * factor + X + START < bound) NOTE(5);
}

KERNEL(strided) {
  if (Y >= 5) return;
  u32 sum = 0;
  for (u32 i = START + X; i - base < 200; i += 30 + (factor & 7)) sum = 3 * sum + i;
  NOTE(sum);
}
