// A launch in which the initializer of a static local throws leaves it to the next launch.

#include <unistd.h>

#include "harness.h"

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  // A launch would wait for ever for a guard that is still taken.
  alarm(120);
  set_up(argv, NULL);
  KoptModule *module = new_module();
  KoptKernel *remember = kernel_of(module, "remember");
  KoptQueue *queue = new_queue();
  KoptDeviceBuffer *out = new_buffer(queue, NULL, 16);

  OK(LAUNCH(queue, remember, LINE(1, 4), BUFFER(out, 0), I32(-1)));
  FAILS(kopt_queue_wait(queue), 3, "trap");
  OK(LAUNCH(queue, remember, LINE(1, 4), BUFFER(out, 0), I32(7)));
  EXPECT(HOLDS(queue, out, 7, 7, 7, 7));
  OK(LAUNCH(queue, remember, LINE(1, 4), BUFFER(out, 0), I32(-1)));
  EXPECT(HOLDS(queue, out, 7, 7, 7, 7));

  OK(kopt_buffer_free(out));
  OK(kopt_queue_free(queue));
  OK(kopt_kernel_free(remember));
  OK(kopt_module_free(module));
  tear_down();
}
