// Without the CUDA toolkit, clang's own header has the ids of threads.
#ifndef __global__
#define __global__ __attribute__((global))
#include <__clang_cuda_builtin_vars.h>
#endif

// y = a * x + y, one element to a thread.
__global__ void saxpy(float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 5) y[i] += a * x[i];
}
