// The caller's floating-point mode, its other queues, its signals and its limits.

#include <fenv.h>
#include <xmmintrin.h>

#include "harness.h"

// It is the first compilation, so that no cache answers and the compiler's threads start in this mode.
static KoptModule *constants_ignore_the_callers_floating_point_mode(void) {
  enum { FLUSH_TO_ZERO = 0x8040 };
  unsigned usual = _mm_getcsr();
  fesetround(FE_UPWARD);
  _mm_setcsr(_mm_getcsr() | FLUSH_TO_ZERO);
  KoptModule *module = new_module();
  KoptKernel *constants = kernel_of(module, "constants");
  KoptQueue *queue = new_queue();
  KoptDeviceBuffer *out = new_buffer(queue, NULL, 12);
  OK(LAUNCH(queue, constants, LINE(1, 1), BUFFER(out, 0)));
  EXPECT(HOLDS(queue, out, 0x3f333333, 0x116c2, 0x3fb504f3));
  EXPECT((_mm_getcsr() & FLUSH_TO_ZERO) == FLUSH_TO_ZERO && fegetround() == FE_UPWARD);
  fesetround(FE_TONEAREST);
  _mm_setcsr(usual);
  OK(kopt_buffer_free(out));
  OK(kopt_queue_free(queue));
  OK(kopt_kernel_free(constants));
  return module;
}

// A kernel that got the other queue's heap could free nothing, and would run out.
static void each_queue_keeps_its_heap(KoptModule *module) {
  KoptKernel *renew = kernel_of(module, "renew");
  KoptQueue *queues[] = {new_queue(), new_queue()};
  KoptDeviceBuffer *cells[] = {new_buffer(queues[0], NULL, 8), new_buffer(queues[1], NULL, 8)};
  for (int step = 0; step < 10; step++) {
    for (int i = 0; i < 2; i++) OK(LAUNCH(queues[i], renew, LINE(1, 1), BUFFER(cells[i], 0)));
    for (int i = 0; i < 2; i++) OK(kopt_queue_wait(queues[i]));
  }
  for (int i = 0; i < 2; i++) {
    OK(kopt_buffer_free(cells[i]));
    OK(kopt_queue_free(queues[i]));
  }
  OK(kopt_kernel_free(renew));
}

// C programs do not ignore SIGPIPE, and the input is more than the system buffers.
static void a_worker_that_does_not_read_is_an_error(void) {
  static char blanks[4 << 20];
  memset(blanks, ' ', sizeof blanks);
  KoptCompiler *broken = kopt_compiler_new(NULL, "false");
  KoptRequest *large = kopt_request_new();
  kopt_request_add_input(large, "blanks.ll", blanks, sizeof blanks);
  KoptModule *module;
  FAILS(kopt_module_load(broken, large, device, &module), 1, "the worker false failed");
  kopt_request_free(large);
  kopt_compiler_free(broken);
}

// They are more than the areas of memory that Linux lets a process have.
static void many_buffers_can_live_at_once(void) {
  enum { COUNT = 70000 };
  static KoptDeviceBuffer *buffers[COUNT];
  for (int i = 0; i < COUNT; i++) OK(kopt_buffer_allocate(device, NULL, 16, &buffers[i]));
  for (int i = 0; i < COUNT; i++) OK(kopt_buffer_free(buffers[i]));
}

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  set_up(argv, NULL);
  KoptModule *module = constants_ignore_the_callers_floating_point_mode();
  each_queue_keeps_its_heap(module);
  a_worker_that_does_not_read_is_an_error();
  if (is("host")) many_buffers_can_live_at_once();
  OK(kopt_module_free(module));
  tear_down();
}
