// Objects with virtual functions, chosen at run time and made in place.
//
// REQUIRES: clang
// RUN: %cuda -O0 -g %s -o %t.0.ll
// RUN: %cuda -O3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [4, 50, 196428, 13, 400, 51492, 12873, 53,
// CHECK-SAME: 3142857, -275, 452, 0, 928, 69, -13982, 5544,
// CHECK-SAME: 201, 5291, 12, 365, 1310704, 25, 15400, 533,
// CHECK-SAME: 51492, 113, 12510, -401, 12, 25457, 994, -27]

#include "Inputs/cuda.h"

struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual int corners() const { return 0; }
};
struct Rectangle : Shape {
  int width, height;
  __device__ Rectangle(int w, int h) : width(w), height(h) {}
  __device__ int area() const override { return width * height; }
  __device__ int corners() const override { return 4; }
};
struct Disc : Shape {
  short radius;
  __device__ Disc(short r) : radius(r) {}
  __device__ int area() const override { return 22 * radius * radius / 7; }
};

extern "C" __global__ void run(const int *input, int *output, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  alignas(8) char place[sizeof(Rectangle)];
  Shape *shape = input[i] & 1 ? (Shape *)new (place) Rectangle(input[i], i) : new (place) Disc(input[i]);
  output[i] = shape->area() + shape->corners();
}
