#include "../../kernels/common.h"

// The distance between each point of p and each of q.
extern "C" __global__ void distances(float *p, float *q, float *out, int n, int m, int dims) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i >= n || j >= m) return;
  float sum = 0;
  for (int d = 0; d < dims; d++) {
    float difference = p[i * dims + d] - q[j * dims + d];
    sum += difference * difference;
  }
  out[i * m + j] = sqrtf(sum);
}
