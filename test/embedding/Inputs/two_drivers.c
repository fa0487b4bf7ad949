//   two_drivers KERNELS FIRST_DEVICE SECOND_DEVICE

#include "harness.h"

// Compiles a kernel on `device`, and runs it.
static void use(void) {
  KoptModule *module = new_module();
  KoptKernel *add = kernel_of(module, "add");
  KoptQueue *queue = new_queue();
  KoptDeviceBuffer *buffer = new_buffer(queue, NULL, 4);
  OK(LAUNCH(queue, add, LINE(1, 1), BUFFER(buffer, 0), I32(7)));
  EXPECT(HOLDS(queue, buffer, 7));
}

int main(int argc, char **argv) {
  EXPECT(argc == 4);
  set_up(argv, NULL);
  KoptDevice *first = device;
  KoptError *error = kopt_device_open(argv[3], 0, &device);
  if (error) {
    FAILS(error, 4, "different LLVMs");
  } else {
    use();
  }
  device = first;
  use();
  puts("passed");
}
