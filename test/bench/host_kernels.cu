// Model-written kernels without barriers, which host_speed.py also compiles as plain loops.
// Each takes three buffers of n * 8 words, which hold floats between 0 and 1, and n is a square.

#define KERNEL(name, A, B, C) extern "C" __global__ void name(A *a, B *b, C *c, int n, int side)
#define INDEX (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define ROW (int)(blockIdx.y * blockDim.y + threadIdx.y)

struct Particle {
  float x, y, z, vx, vy, vz, charge;
};
struct Complex {
  float re, im;
};
struct Pixel {
  unsigned char r, g, b;
};
struct Point {
  float x, y, z, w;
};

KERNEL(saxpy, const float, const float, float) {
  int i = INDEX;
  if (i < n) c[i] = 0.5f * a[i] + b[i];
}

KERNEL(grid_stride, const float, const float, float) {
  for (int i = INDEX; i < 4 * n; i += blockDim.x * gridDim.x) c[i] = 0.5f * a[i] + b[i];
}

KERNEL(particles, const float, const float, Particle) {
  int i = INDEX;
  if (i >= n) return;
  float turn = c[i].charge * 1.3f;
  c[i].vx += (turn * c[i].vy - 0.7f * c[i].x) * 0.01f;
  c[i].vy -= (turn * c[i].vx + 0.7f * c[i].y) * 0.01f;
  c[i].vz -= 0.7f * c[i].z * 0.01f;
  c[i].x += c[i].vx * 0.01f;
  c[i].y += c[i].vy * 0.01f;
  c[i].z += c[i].vz * 0.01f;
}

KERNEL(complex_product, const Complex, const Complex, Complex) {
  int i = INDEX;
  if (i < n) c[i] = {a[i].re * b[i].re - a[i].im * b[i].im, a[i].re * b[i].im + a[i].im * b[i].re};
}

KERNEL(gray, const Pixel, const float, unsigned char) {
  int i = INDEX;
  if (i < n) c[i] = (77 * a[i].r + 150 * a[i].g + 29 * a[i].b) >> 8;
}

KERNEL(dot4, const Point, const Point, float) {
  int i = INDEX;
  if (i < n) c[i] = a[i].x * b[i].x + a[i].y * b[i].y + a[i].z * b[i].z + a[i].w * b[i].w;
}

KERNEL(lookup, const unsigned, const float, float) {
  int i = INDEX;
  if (i < n) c[i] = b[a[i] & 1023] + b[i & 3];
}

KERNEL(hash, const unsigned, const float, unsigned) {
  int i = INDEX;
  if (i >= n) return;
  unsigned x = a[i] + i;
  for (int k = 0; k < 8; k++) x = (x ^ x >> 15) * 0x2c1b3c6du + (x & 255);
  c[i] = x;
}

KERNEL(mandelbrot, const float, const float, int) {
  int i = INDEX;
  if (i >= n) return;
  float x = 0, y = 0;
  int k = 0;
  for (; k < 32 && x * x + y * y < 4; k++) {
    float next = x * x - y * y + a[i] - 1;
    y = 2 * x * y + b[i];
    x = next;
  }
  c[i] = k;
}

KERNEL(nearest, const float, const float, float) {
  int i = INDEX;
  if (i >= n) return;
  float best = 1e30f;
  for (int centre = 0; centre < side / 32; centre++) {
    float distance = 0;
    for (int f = 0; f < side / 64; f++) {
      float d = a[i * (side / 64) + f] - b[centre * (side / 64) + f];
      distance += d * d;
    }
    if (distance < best) best = distance;
  }
  c[i] = best;
}

KERNEL(stencil_2d, const float, const float, float) {
  int x = INDEX, y = ROW, i = y * side + x;
  if (x > 0 && y > 0 && x < side - 1 && y < side - 1) c[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - side] + a[i + side]);
}

KERNEL(transpose_2d, const float, const float, float) {
  int x = INDEX, y = ROW;
  if (x < side && y < side) c[x * side + y] = a[y * side + x];
}

KERNEL(gemm_2d, const float, const float, float) {
  int x = INDEX, y = ROW;
  if (x >= side || y >= side) return;
  float sum = 0;
  for (int k = 0; k < side / 8; k++) sum += a[y * side + k] * b[k * side + x];
  c[y * side + x] = sum;
}

KERNEL(convolve_2d, const float, const float, float) {
  int x = INDEX, y = ROW, size = side / 50;
  if (x >= side || y >= side) return;
  float sum = 0;
  for (int fy = 0; fy < size; fy++)
    for (int fx = 0; fx < size; fx++) {
      int row = y + fy - size / 2, column = x + fx - size / 2;
      if (row >= 0 && row < side && column >= 0 && column < side) sum += a[row * side + column] * b[fy * size + fx];
    }
  c[y * side + x] = sum;
}
