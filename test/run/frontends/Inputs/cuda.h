// The little of CUDA that these kernels need, so that clang compiles them without the SDK.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#include <__clang_cuda_builtin_vars.h>

__device__ inline void *operator new(decltype(sizeof 0), void *place) { return place; }
__device__ inline int atomicAdd(int *p, int x) { return __nvvm_atom_add_gen_i(p, x); }
__device__ inline int atomicMin(int *p, int x) { return __nvvm_atom_min_gen_i(p, x); }
__device__ inline int atomicCAS(int *p, int old, int x) { return __nvvm_atom_cas_gen_i(p, old, x); }

extern "C" {
__device__ float __nv_hypotf(float, float);
__device__ float __nv_frexpf(float, int *);
__device__ float __nv_ldexpf(float, int);
__device__ float __nv_modff(float, float *);
__device__ float __nv_fmodf(float, float);
__device__ float __nv_cbrtf(float);
__device__ float __nv_saturatef(float);
__device__ int __nv_float2int_rn(float);
__device__ int __nv_float2int_rd(float);
__device__ int __nv_float_as_int(float);
__device__ int __nv_clz(int);
__device__ int __nv_ffs(int);
__device__ int __nv_mulhi(int, int);
__device__ unsigned __nv_brev(unsigned);
__device__ unsigned __nv_byte_perm(unsigned, unsigned, unsigned);
__device__ int __nv_sad(int, int, int);
}
