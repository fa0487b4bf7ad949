#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
typedef unsigned long size_t;
extern "C" {
__device__ void *malloc(size_t);
__device__ void *realloc(void *, size_t);
__device__ void *aligned_alloc(size_t, size_t);
__device__ void free(void *);
}
__device__ static inline int index() {
  return __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
}
