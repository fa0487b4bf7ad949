// C = A * B for square matrices of a size that 128 divides. A block of eight warps computes 128 by 128 elements.
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda::wmma;

constexpr int TILE = 128, DEPTH = 32, PADDING = 8;

// Where the cast is applied to an array's element directly, clang states the alignment of `half` for the copy.
__device__ void copy_eight(half *to, const half *from) { *(int4 *)to = *(const int4 *)from; }

extern "C" __global__ void __launch_bounds__(256) gemm(const half *a, const half *b, float *c, int n) {
  __shared__ __align__(32) half a_tile[TILE][DEPTH + PADDING], b_tile[DEPTH][TILE + PADDING];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int row = threadIdx.x / 32 / 2 * 32, column = threadIdx.x / 32 % 2 * 64;

  fragment<accumulator, 16, 16, 16, float> sums[2][4];
#pragma unroll
  for (int i = 0; i < 8; i++) fill_fragment(sums[i / 4][i % 4], 0.0f);

  for (int start = 0; start < n; start += DEPTH) {
#pragma unroll
    for (int part = 0; part < 2; part++) {
      int i = part * 256 + threadIdx.x;
      copy_eight(&a_tile[i / 4][i % 4 * 8], &a[(top + i / 4) * n + start + i % 4 * 8]);
      copy_eight(&b_tile[i / 16][i % 16 * 8], &b[(start + i / 16) * n + left + i % 16 * 8]);
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < DEPTH; k += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> x[2];
      fragment<matrix_b, 16, 16, 16, half, row_major> y[4];
#pragma unroll
      for (int i = 0; i < 2; i++) load_matrix_sync(x[i], &a_tile[row + 16 * i][k], DEPTH + PADDING);
#pragma unroll
      for (int j = 0; j < 4; j++) load_matrix_sync(y[j], &b_tile[k][column + 16 * j], TILE + PADDING);
#pragma unroll
      for (int i = 0; i < 8; i++) mma_sync(sums[i / 4][i % 4], x[i / 4], y[i % 4], sums[i / 4][i % 4]);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 8; i++) {
    float *corner = &c[(top + row + i / 4 * 16) * n + left + column + i % 4 * 16];
    store_matrix_sync(corner, sums[i / 4][i % 4], n, mem_row_major);
  }
}
