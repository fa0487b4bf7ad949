// Times kopt beside CUDA's driver and NVRTC. Each line has a name and seconds.
//
//   gpu KERNELS cuda steady              enqueues and copies, by kopt and by the driver in turns
//   gpu KERNELS cuda first CACHE_DIR     from an input to its first result, with kopt
//   gpu KERNELS cuda nvrtc LIBRARY       the same, from CUDA C++
//
// A first result is timed from a live context, which both need alike, and includes loading the compiler.

#include <dlfcn.h>

#include "clock.h"
#include "harness.h"

#define CALL(library, name, ...) EXPECT(!((int (*)())dlsym(library, #name))(__VA_ARGS__))

enum { RUNS = 41, LAUNCHES = 500, COPY_BYTES = 64 << 20 };

typedef int Launch(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **);

static void *cuda, *stream;
static Launch *launch;
static uint64_t memory;

static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

static void print_median(const char *name, double *times) {
  qsort(times, RUNS, sizeof *times, ascending);
  printf("%s %g\n", name, times[RUNS / 2]);
}

// Times `ours` and `theirs` in turns, each followed by a wait that is not timed.
#define COMPARE(name, count, ours, theirs)                       \
  do {                                                           \
    double own[RUNS], driver[RUNS];                          \
    for (int run = 0; run < RUNS; run++) {               \
      double start = now();                                      \
      for (int i = 0; i < count; i++) { ours; }                  \
      own[run] = (now() - start) / count;                      \
      OK(kopt_queue_wait(queue));                                \
      start = now();                                             \
      for (int i = 0; i < count; i++) { theirs; }                \
      driver[run] = (now() - start) / count;                   \
      CALL(cuda, cuStreamSynchronize, stream);                   \
    }                                                            \
    print_median(name "/kopt", own);                             \
    print_median(name "/driver", driver);                        \
  } while (0)

static void steady(void) {
  KoptModule *module = new_module();
  KoptKernel *add = kernel_of(module, "add"), *below = kernel_of(module, "below");
  KoptQueue *queue = new_queue();
  KoptDeviceBuffer *x = new_buffer(queue, NULL, 2 * COPY_BYTES);
  kopt_request_set(request, "target", "cuda:sm_70");
  KoptResult *ptx = kopt_emit(compiler, request, "code");
  void *code, *function;
  CALL(cuda, cuModuleLoadData, &code, kopt_result_data(ptx));
  CALL(cuda, cuModuleGetFunction, &function, code, "add");
  CALL(cuda, cuMemAlloc_v2, &memory, (size_t)2 * COPY_BYTES);
  void *args[] = {&memory, &(int32_t){1}};
  char *host = memset(malloc(COPY_BYTES), 1, COPY_BYTES);
  const size_t size = COPY_BYTES;

  COMPARE("enqueue", LAUNCHES, OK(LAUNCH(queue, add, LINE(1, 32), BUFFER(x, 0), I32(1))),
          EXPECT(!launch(function, 1, 1, 1, 32, 1, 1, 0, stream, args, NULL)));
  COMPARE("enqueue-that-can-throw", LAUNCHES, OK(LAUNCH(queue, below, LINE(1, 32), I32(32))),
          EXPECT(!launch(function, 1, 1, 1, 32, 1, 1, 0, stream, args, NULL)));
  COMPARE("to-device", 1, OK(kopt_queue_write(queue, x, 0, host, size)),
          CALL(cuda, cuMemcpyHtoDAsync_v2, memory, host, size, stream); CALL(cuda, cuStreamSynchronize, stream));
  COMPARE("to-host", 1, OK(kopt_queue_read(queue, x, 0, host, size)),
          CALL(cuda, cuMemcpyDtoHAsync_v2, host, memory, size, stream); CALL(cuda, cuStreamSynchronize, stream));
  COMPARE("on-device", 1, OK(kopt_queue_copy(queue, x, size, x, 0, size)); OK(kopt_queue_wait(queue)),
          CALL(cuda, cuMemcpyDtoDAsync_v2, memory + size, memory, size, stream); CALL(cuda, cuStreamSynchronize, stream));
}

static void first_result(char **argv) {
  set_up(argv, argv[4]);
  kopt_request_set(request, "only", "add");
  KoptQueue *queue;
  KoptDeviceBuffer *x;
  OK(kopt_queue_import(device, stream, &queue));
  OK(kopt_buffer_import(device, memory, 4, &x));
  OK(LAUNCH(queue, kernel_of(new_module(), "add"), LINE(1, 1), BUFFER(x, 0), I32(7)));
  EXPECT(HOLDS(queue, x, 7));
}

static void first_result_of_nvrtc(const char *library) {
  const char *source = "extern \"C\" __global__ void add(int *x, int amount) {\n"
                       "  x[blockIdx.x * blockDim.x + threadIdx.x] += amount;\n"
                       "}";
  void *nvrtc = dlopen(library, RTLD_NOW), *program, *code, *function;
  int major, minor, result;
  char option[32];
  size_t size;
  EXPECT(nvrtc);
  CALL(cuda, cuDeviceComputeCapability, &major, &minor, 0);
  snprintf(option, sizeof option, "-arch=sm_%d%d", major, minor);
  CALL(nvrtc, nvrtcCreateProgram, &program, source, "add.cu", 0, NULL, NULL);
  CALL(nvrtc, nvrtcCompileProgram, program, 1, (const char *[]){option});
  CALL(nvrtc, nvrtcGetCUBINSize, program, &size);
  char *cubin = malloc(size);
  CALL(nvrtc, nvrtcGetCUBIN, program, cubin);
  CALL(cuda, cuModuleLoadData, &code, cubin);
  CALL(cuda, cuModuleGetFunction, &function, code, "add");
  EXPECT(!launch(function, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&memory, &(int32_t){7}}, NULL));
  CALL(cuda, cuMemcpyDtoHAsync_v2, &result, memory, sizeof result, stream);
  CALL(cuda, cuStreamSynchronize, stream);
  EXPECT(result == 7);
}

int main(int argc, char **argv) {
  void *context;
  EXPECT(argc >= 4 && (cuda = dlopen("libcuda.so.1", RTLD_NOW)));
  launch = (Launch *)dlsym(cuda, "cuLaunchKernel");
  CALL(cuda, cuInit, 0);
  CALL(cuda, cuDevicePrimaryCtxRetain, &context, 0);
  CALL(cuda, cuCtxSetCurrent, context);
  CALL(cuda, cuStreamCreate, &stream, 1);
  CALL(cuda, cuMemAlloc_v2, &memory, (size_t)4);
  CALL(cuda, cuMemsetD32Async, memory, 0, (size_t)1, stream);
  CALL(cuda, cuStreamSynchronize, stream);
  if (!strcmp(argv[3], "steady")) {
    set_up(argv, NULL);
    steady();
    return 0;
  }
  EXPECT(argc == 5);
  double start = now();
  strcmp(argv[3], "nvrtc") ? first_result(argv) : first_result_of_nvrtc(argv[4]);
  printf("first %g\n", now() - start);
}
