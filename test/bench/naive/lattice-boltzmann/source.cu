#include "../../kernels/common.h"

// Streaming and collision on a periodic D2Q9 lattice, with the nine populations of a cell side by side.
extern "C" __global__ void step(float *f, float *next, int nx, int ny, float omega) {
  const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  const float w[9] = {4.f / 9, 1.f / 9, 1.f / 9, 1.f / 9, 1.f / 9, 1.f / 36, 1.f / 36, 1.f / 36, 1.f / 36};
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= nx || y >= ny) return;
  float in[9], rho = 0, ux = 0, uy = 0;
  for (int q = 0; q < 9; q++) {
    in[q] = f[((y - cy[q] + ny) % ny * nx + (x - cx[q] + nx) % nx) * 9 + q];
    rho += in[q];
    ux += cx[q] * in[q];
    uy += cy[q] * in[q];
  }
  ux /= rho;
  uy /= rho;
  for (int q = 0; q < 9; q++) {
    float cu = 3 * (cx[q] * ux + cy[q] * uy);
    float balance = w[q] * rho * (1 + cu + 0.5f * cu * cu - 1.5f * (ux * ux + uy * uy));
    next[(y * nx + x) * 9 + q] = in[q] + omega * (balance - in[q]);
  }
}
