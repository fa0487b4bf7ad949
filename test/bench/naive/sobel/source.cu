#include "../../kernels/common.h"

// The edges of an image of bytes.
extern "C" __global__ void sobel(u8 *image, u8 *edges, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  int gx = 0, gy = 0;
  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++) {
      int pixel = image[(y + j) * width + x + i];
      gx += i * (j == 0 ? 2 : 1) * pixel;
      gy += j * (i == 0 ? 2 : 1) * pixel;
    }
  edges[y * width + x] = min(255, (max(gx, -gx) + max(gy, -gy)) / 4);
}
