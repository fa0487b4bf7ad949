#include "../../kernels/common.h"

// The upper triangle of the covariance of centred samples, mirrored.
extern "C" __global__ void covariance(float *data, float *cov, int samples, int features) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < features && j < features && j >= i) {
    cov[i * features + j] = 0;
    for (int s = 0; s < samples; s++) cov[i * features + j] += data[s * features + i] * data[s * features + j];
    cov[i * features + j] /= samples - 1;
    cov[j * features + i] = cov[i * features + j];
  }
}
