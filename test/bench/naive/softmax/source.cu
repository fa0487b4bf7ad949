#include "../../kernels/common.h"

// One thread for each row.
extern "C" __global__ void softmax(float *x, float *y, int rows, int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float most = x[row * columns];
  for (int c = 1; c < columns; c++) most = fmaxf(most, x[row * columns + c]);
  float sum = 0;
  for (int c = 0; c < columns; c++) sum += expf(x[row * columns + c] - most);
  for (int c = 0; c < columns; c++) y[row * columns + c] = expf(x[row * columns + c] - most) / sum;
}
