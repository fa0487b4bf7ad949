// Solves Laplace's equation on a square whose upper edge is hot. The kernel and the grids stay on the device, and each
// step reads back one flag.
//
//   cc examples/c/jacobi.c -I tools/capi/include -L target/release -lkopt_c -o jacobi
//   LD_LIBRARY_PATH=target/release ./jacobi examples/jacobi.mlir host
//
// The input may also be a bundle. On the device `interp`, the sanitizer checks every launch.

#include <stdio.h>
#include <stdlib.h>

#include "kopt.h"

enum { N = 9, TILE = 8 };

static void check(KoptError *error) {
  if (error) {
    fputs(kopt_error_message(error), stderr);
    exit(kopt_error_status(error));
  }
}

// Compiles the file `path` for `device`, and gives its kernel `name`.
static KoptKernel *load_kernel(KoptDevice *device, const char *path, const char *name) {
  static char text[1 << 16];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  size_t size = fread(text, 1, sizeof text, file);
  fclose(file);

  KoptCompiler *compiler = kopt_compiler_new(NULL, NULL);
  KoptRequest *request = kopt_request_new();
  KoptModule *module;
  KoptKernel *kernel;
  kopt_request_add_input(request, path, text, size);
  check(kopt_module_load(compiler, request, device, &module));
  check(kopt_module_kernel(module, name, &kernel));
  check(kopt_module_free(module));  // The kernel keeps its code loaded.
  kopt_request_free(request);
  kopt_compiler_free(compiler);
  return kernel;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: jacobi INPUT DEVICE\n", stderr);
    return 2;
  }
  KoptDevice *device;
  KoptQueue *queue;
  check(kopt_device_open(argv[2], 0, &device));
  check(kopt_queue_new(device, &queue));
  KoptKernel *relax = load_kernel(device, argv[1], "relax");

  const uint64_t shape[2] = {N, N}, row = N * sizeof(float);
  const float cold = 0, hot = 100, tolerance = 1e-3f;
  KoptDeviceBuffer *grids[2], *flag;
  check(kopt_buffer_allocate(device, "moved", sizeof(int32_t), &flag));
  for (int i = 0; i < 2; i++) {
    check(kopt_buffer_allocate(device, "grid", N * row, &grids[i]));
    check(kopt_queue_fill(queue, grids[i], 0, row, &hot, sizeof hot));
    check(kopt_queue_fill(queue, grids[i], row, (N - 1) * row, &cold, sizeof cold));
  }

  const uint32_t tiles = (N - 2 + TILE - 1) / TILE;
  const KoptGeometry geometry = {.grid = {tiles, tiles, 1}, .block = {TILE, TILE, 1}};
  int steps = 0;
  for (int32_t moved = 1; moved; steps++) {
    KoptArg args[] = {
        {KOPT_ARG_KIND_VIEW, KOPT_TYPE_F32, .buffer = grids[1 - steps % 2], .rank = 2, .shape = shape},
        {KOPT_ARG_KIND_VIEW, KOPT_TYPE_F32, .buffer = grids[steps % 2], .rank = 2, .shape = shape},
        {KOPT_ARG_KIND_BUFFER, .buffer = flag},
        {KOPT_ARG_KIND_NUMBER, KOPT_TYPE_F32, .data = &tolerance},
    };
    moved = 0;
    check(kopt_queue_write(queue, flag, 0, &moved, sizeof moved));
    check(kopt_queue_launch(queue, relax, &geometry, args, 4));
    check(kopt_queue_read(queue, flag, 0, &moved, sizeof moved));  // Waits, and reports an exception.
  }

  // The four rotations of the problem add up to a square that is hot all over, so the centre is at a quarter.
  float centre;
  check(kopt_queue_read(queue, grids[steps % 2], N * N / 2 * sizeof centre, &centre, sizeof centre));
  printf("the centre is at %.1f after %d steps\n", centre, steps);

  check(kopt_buffer_free(grids[0]));
  check(kopt_buffer_free(grids[1]));
  check(kopt_buffer_free(flag));
  check(kopt_kernel_free(relax));
  check(kopt_queue_free(queue));
  check(kopt_device_free(device));
  return 0;
}
