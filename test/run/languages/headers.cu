// A whole program with NVIDIA's headers, compiled by the command of docs/frontends.md: CUB, cooperative groups with a
// barrier of the grid, and the small floats.
//
// REQUIRES: clang, cuda-headers
// DEFINE: %{command} = clang -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -O1 -emit-llvm -S -g
// RUN: grep -F '`%{command}`' %root/docs/frontends.md
// RUN: %{command} --cuda-path=%cuda-path -w %s -o %t.ll
// RUN: kopt %t.ll --target=cuda -o %t.ptx && kopt %t.ll --target=amdgpu -o %t.o
// DEFINE: %{run} = kopt-run %t.ll --launch=%S/Inputs/warps.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %{run} --device=host | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s %}
// CHECK: failed: i32[1] = [0]

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda_bf16.h>
#include <cuda_fp8.h>

namespace cg = cooperative_groups;

#define EXPECT(condition) ((condition) ? 0 : atomicMax(failed, __LINE__))

extern "C" __global__ void run(int *failed, int *memory) {
  int i = threadIdx.x, before, keys[1] = {i * 5 % 64};
  __shared__ cub::BlockReduce<int, 64>::TempStorage for_sum;
  __shared__ cub::BlockScan<int, 64>::TempStorage for_scan;
  __shared__ cub::BlockRadixSort<int, 64, 1>::TempStorage for_sort;
  __shared__ cub::WarpScan<int>::TempStorage for_warps[2];
  int sum = cub::BlockReduce<int, 64>(for_sum).Sum(i);
  EXPECT(i != 0 || sum == 2016);
  cub::BlockScan<int, 64>(for_scan).ExclusiveSum(i, before);
  EXPECT(before == i * (i - 1) / 2);
  cub::WarpScan<int>(for_warps[i / 32]).ExclusiveSum(2, before);
  EXPECT(before == i % 32 * 2);
  cub::BlockRadixSort<int, 64, 1>(for_sort).Sort(keys, 0, 6);
  EXPECT(keys[0] == i);

  auto eight = cg::tiled_partition<8>(cg::this_thread_block());
  EXPECT(cg::reduce(eight, i, cg::greater<int>()) == (i | 7));
  memory[i] = i;
  cg::this_grid().sync();
  EXPECT(memory[63 - i] == 63 - i);

  EXPECT(float(__float2bfloat16(i) * __float2bfloat16(2)) == 2 * i);
  EXPECT(float(__nv_fp8_e4m3(i % 16 + 0.01f)) == (i % 16 ? i % 16 : 5 / 512.0f));
  EXPECT(sqrtf(i * i) == i);
}

int main() {
  int *memory;
  cudaMalloc(&memory, 65 * sizeof(int));
  run<<<1, 64>>>(memory + 64, memory);
  return cudaDeviceSynchronize();
}
