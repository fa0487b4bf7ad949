// Matrix instructions, with each element where the PTX ISA says that it is. The numbers are small and whole.
//
// REQUIRES: clang
// RUN: %check-everywhere
// CHECK: failed: i32[1] = [0]

#include "Inputs/check.h"

__device__ int a(int row, int k) { return (3 * row + 5 * k) % 7 - 3; }
__device__ int b(int k, int column) { return (k + 4 * column) % 5 - 1; }
__device__ int c(int row, int column) { return 9 * row - column; }

__device__ int d(int row, int column, int depth) {
  int sum = c(row, column);
#pragma nounroll
  for (int k = 0; k < depth; k++) sum += a(row, k) * b(k, column);
  return sum;
}

__device__ unsigned half(int x) { return __builtin_bit_cast(unsigned short, (_Float16)x); }
__device__ unsigned single(int x) { return __builtin_bit_cast(unsigned, (float)x); }

// The register that holds `count` elements, from `element(first)` on.
template <class F> __device__ unsigned pack(int count, int first, F element) {
  unsigned word = 0;
  for (int i = 0; i < count; i++) word |= (element(first + i) & (~0u >> (32 - 32 / count))) << (32 / count * i);
  return word;
}

// An m16n8 product whose factors have `count` elements in a register, and two registers along k.
#define PRODUCT(opcode, Sum, letter, count, encode)                                                               \
  {                                                                                                               \
    unsigned x[4], y[2];                                                                                          \
    Sum sums[4];                                                                                                  \
    for (int i = 0; i < 4; i++) {                                                                                 \
      x[i] = pack(count, count * (thread + 4 * (i / 2)), [&](int k) { return encode(a(group + 8 * (i % 2), k)); }); \
      y[i / 2] = pack(count, count * (thread + 4 * (i / 2)), [&](int k) { return encode(b(k, group)); });         \
      sums[i] = c(group + 8 * (i / 2), 2 * thread + i % 2);                                                       \
    }                                                                                                             \
    asm volatile(opcode " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                        \
                 : letter(sums[0]), letter(sums[1]), letter(sums[2]), letter(sums[3])                             \
                 : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));                             \
    for (int i = 0; i < 4; i++) EXPECT(sums[i] == d(group + 8 * (i / 2), 2 * thread + i % 2, 8 * count));         \
  }

extern "C" __global__ void run(int *failed, int *memory) {
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32, group = lane / 4, thread = lane % 4;
  PRODUCT("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", float, "+f", 2, half)
  PRODUCT("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", float, "+f", 1, single)
  PRODUCT("mma.sync.aligned.m16n8k32.row.col.satfinite.s32.s8.s8.s32", int, "+r", 4, unsigned)

  // Two tiles are stored transposed, and come back so unless they are loaded transposed too.
  __shared__ __attribute__((aligned(16))) short rows[2][16][8];
  unsigned address = (unsigned long)(__attribute__((address_space(3))) short *)rows[warp][lane % 16];
  unsigned tile = pack(2, 2 * thread, [&](int column) { return 8 * group + column; }), first, second;
  unsigned transposed = pack(2, 2 * thread, [&](int row) { return 8 * row + group; });
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(address), "r"(tile), "r"(~tile) : "memory");
  __nvvm_bar_warp_sync(~0u);
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];" : "=r"(first), "=r"(second) : "r"(address) : "memory");
  EXPECT(first == transposed && second == ~transposed && rows[warp][1][2] == 17);
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(first) : "r"(address) : "memory");
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(second) : "r"(tile));
  EXPECT(first == tile && second == transposed);

  // A is 32 by 16 by columns, B is 16 by 8 by rows, C is by rows, and D by columns with room between them.
  short *x = (short *)(memory + 2048 * warp), *y = x + 512;
  float *z = (float *)(y + 128), *w = z + 256;
  for (int i = lane; i < 512; i += 32) x[i] = half(a(i % 32, i / 32));
  for (int i = lane; i < 128; i += 32) y[i] = half(b(i / 8, i % 8));
  for (int i = lane; i < 256; i += 32) z[i] = c(i / 8, i % 8);
  __nvvm_bar_warp_sync(~0u);
  int left[8], right[8];
  float sums[8];
  __hmma_m32n8k16_ld_a(left, (int *)x, 32, 1);
  __hmma_m32n8k16_ld_b(right, (int *)y, 8, 0);
  __hmma_m32n8k16_ld_c_f32(sums, z, 8, 0);
  __hmma_m32n8k16_mma_f32f32(sums, left, right, sums, 2, 0);
  __hmma_m32n8k16_st_c_f32(w, sums, 40, 1);
  __nvvm_bar_warp_sync(~0u);
  for (int column = 0; column < 8; column++) EXPECT(w[40 * column + lane] == d(lane, column, 16));
}
