// What the kernels share: enough of CUDA C++ that clang needs no SDK, and kernels that make their data.
#pragma once

using u8 = unsigned char;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using u128 = unsigned __int128;

#ifndef __NVCC__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define BUILTIN static __device__ inline __attribute__((always_inline))
#include <__clang_cuda_builtin_vars.h>

struct alignas(16) float4 { float x, y, z, w; };

BUILTIN u32 atomicAdd(u32 *p, u32 x) { return __nvvm_atom_add_gen_i((int *)p, x); }
BUILTIN int max(int a, int b) { return a > b ? a : b; }
BUILTIN int min(int a, int b) { return a < b ? a : b; }

#define LIBDEVICE(name)                           \
  extern "C" __device__ float __nv_##name(float); \
  BUILTIN float name(float x) { return __nv_##name(x); }
LIBDEVICE(erff) LIBDEVICE(expf) LIBDEVICE(logf) LIBDEVICE(rsqrtf) LIBDEVICE(sqrtf)
BUILTIN float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
#endif

static __device__ u32 scramble(u32 index, u32 seed) {
  u32 x = (index + 1) * 0x9e3779b1u + seed * 0x632be5abu;
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  x = (x ^ x >> 12) * 0x297a2d39u;
  return x ^ x >> 15;
}

extern "C" __global__ void fill_bits(u32 *out, u32 n, u32 seed) {
  for (u32 i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    out[i] = scramble(i, seed);
}

extern "C" __global__ void fill_uniform(float *out, u32 n, u32 seed, float low, float high) {
  for (u32 i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    out[i] = low + (high - low) * 0x1p-24f * (scramble(i, seed) >> 8);
}
