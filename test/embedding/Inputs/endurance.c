// Memory stays flat over many launches, allocations and loads, also if the queue is never awaited.
//
//   endurance KERNELS DEVICE LAUNCHES LOADS

#include <dlfcn.h>
#include <unistd.h>

#include "harness.h"

static KoptQueue *queue;
static KoptDeviceBuffer *x;

static double resident_mebibytes(void) {
  unsigned long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  EXPECT(file && fscanf(file, "%*u %lu", &pages) == 1);
  fclose(file);
  return (double)pages * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

// By the driver's count on cuda, and elsewhere by the runtime's.
static double device_mebibytes(void) {
  uint64_t in_use, pooled;
  OK(kopt_device_trim(device));
  OK(kopt_device_memory(device, &in_use, &pooled));
  if (is("cuda")) {
    void *cuda = dlopen("libcuda.so.1", RTLD_NOW), *context;
    size_t left, all;
    EXPECT(!((int (*)(void **, int))dlsym(cuda, "cuDevicePrimaryCtxRetain"))(&context, 0));
    EXPECT(!((int (*)(void *))dlsym(cuda, "cuCtxSetCurrent"))(context));
    EXPECT(!((int (*)(size_t *, size_t *))dlsym(cuda, "cuMemGetInfo_v2"))(&left, &all));
    in_use = all - left;
  }
  return (double)in_use / (1 << 20);
}

static void launch(unsigned long count) {
  KoptModule *module = new_module();
  KoptKernel *add = kernel_of(module, "add"), *below = kernel_of(module, "below");
  for (unsigned long i = 0; i < count; i++) {
    if (i % 64 == 0) {
      OK(kopt_buffer_free(x));
      x = new_buffer(queue, NULL, 4);
    }
    OK(i % 2 ? LAUNCH(queue, below, LINE(1, 1), I32(1)) : LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), I32(1)));
  }
  OK(kopt_kernel_free(add));
  OK(kopt_kernel_free(below));
  OK(kopt_module_free(module));
}

static void load(unsigned long count) {
  for (unsigned long i = 0; i < count; i++) {
    KoptModule *module = new_module();
    KoptKernel *add = kernel_of(module, "add");
    OK(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), I32(1)));
    OK(kopt_kernel_free(add));
    OK(kopt_module_free(module));
  }
}

static int is_flat(const char *what, void (*work)(unsigned long), unsigned long count) {
  double host = resident_mebibytes(), on_device = device_mebibytes();
  work(count);
  host = resident_mebibytes() - host;
  on_device = device_mebibytes() - on_device;
  printf("%lu %s: %+.1f MiB on the host, %+.1f MiB on the device\n", count, what, host, on_device);
  return host < 16 && on_device < 4;
}

// The first fifth fills the pools and the drivers' caches. A queue that falls further behind than before takes more
// memory once, and a leak each time.
static void stays_flat(const char *what, void (*work)(unsigned long), unsigned long count) {
  work(count / 5);
  EXPECT(is_flat(what, work, count) || is_flat(what, work, count) || is_flat(what, work, count));
}

int main(int argc, char **argv) {
  EXPECT(argc == 5);
  set_up(argv, NULL);
  kopt_request_set(request, "only", "add");
  kopt_request_set(request, "only", "below");
  queue = new_queue();
  x = new_buffer(queue, NULL, 4);
  stays_flat("launches", launch, strtoul(argv[3], NULL, 10));
  stays_flat("loads", load, strtoul(argv[4], NULL, 10));
  OK(kopt_buffer_free(x));
  OK(kopt_queue_free(queue));
  tear_down();
}
