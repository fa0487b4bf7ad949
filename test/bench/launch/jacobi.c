// Prints the seconds of a step of the solver, in the fastest of its runs, and the value below the middle of the hot edge.
//
//   jacobi KERNEL DEVICE SIZE BLOCK_X BLOCK_Y STEPS RUNS

#include "clock.h"
#include "harness.h"

int main(int argc, char **argv) {
  EXPECT(argc == 8);
  set_up(argv, NULL);
  const uint32_t n = atoi(argv[3]), x = atoi(argv[4]), y = atoi(argv[5]);
  const int steps = atoi(argv[6]), runs = atoi(argv[7]);
  const KoptGeometry geometry = {.grid = {n / x, n / y, 1}, .block = {x, y, 1}};
  KoptKernel *relax = kernel_of(new_module(), "relax");
  KoptQueue *queue = new_queue();
  KoptDeviceBuffer *grids[2], *flag = new_buffer(queue, NULL, 4);
  for (int i = 0; i < 2; i++) {
    grids[i] = new_buffer(queue, NULL, sizeof(float) * n * n);
    OK(kopt_queue_fill(queue, grids[i], 0, sizeof(float) * n, &(float){100}, sizeof(float)));
  }

  double best = 1e9;
  int last = 0;
  for (int run = 0; run < runs; run++) {
    double start = now();
    for (int step = 0; step < steps; step++, last = !last) {
      int32_t moved = 0;
      OK(kopt_queue_write(queue, flag, 0, &moved, sizeof moved));
      OK(LAUNCH(queue, relax, &geometry, BUFFER(grids[!last], 0), BUFFER(grids[last], 0), BUFFER(flag, 0), I32(n), F32(1e-3f)));
      OK(kopt_queue_read(queue, flag, 0, &moved, sizeof moved));
    }
    double seconds = (now() - start) / steps;
    if (seconds < best) best = seconds;
  }
  float probe;
  OK(kopt_queue_read(queue, grids[last], sizeof probe * (n + n / 2), &probe, sizeof probe));
  printf("%g %.9g\n", best, probe);
}
