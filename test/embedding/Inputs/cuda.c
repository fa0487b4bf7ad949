// kopt beside a program that uses CUDA's driver itself.

#include <dlfcn.h>

#include "harness.h"

#define CU(name, ...) EXPECT(!((int (*)())dlsym(cuda, #name))(__VA_ARGS__))

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  void *cuda = dlopen("libcuda.so.1", RTLD_NOW), *primary, *own, *current, *stream, *own_stream;
  uint64_t memory;
  int32_t words[4] = {1, 2, 3, 4};
  CU(cuInit, 0);
  CU(cuDevicePrimaryCtxRetain, &primary, 0);
  CU(cuCtxSetCurrent, primary);
  CU(cuStreamCreate, &stream, 1);
  CU(cuMemAlloc_v2, &memory, sizeof words);
  CU(cuMemcpyHtoDAsync_v2, memory, words, sizeof words, stream);

  // From here on, the thread has a context that is not kopt's.
  CU(cuCtxCreate_v2, &own, 0, 0);
  CU(cuStreamCreate, &own_stream, 1);
  set_up(argv, NULL);
  KoptModule *module = new_module();
  KoptKernel *add = kernel_of(module, "add");
  KoptQueue *queue, *no_queue;
  KoptDeviceBuffer *x, *none;
  OK(kopt_queue_import(device, stream, &queue));
  OK(kopt_buffer_import(device, memory + 4, 12, &x));
  FAILS(kopt_queue_import(device, own_stream, &no_queue), 1, "primary context");
  FAILS(kopt_buffer_import(device, memory, 1ull << 40, &none), 1, "not all memory that the cuda device can reach");
  OK(LAUNCH(queue, add, LINE(1, 3), BUFFER(x, 0), I32(10)));
  CU(cuCtxGetCurrent, &current);
  EXPECT(current == own);

  // The launch is in order with the program's own commands.
  CU(cuCtxPushCurrent_v2, primary);
  CU(cuMemcpyDtoHAsync_v2, words, memory, sizeof words, stream);
  CU(cuStreamSynchronize, stream);
  CU(cuCtxPopCurrent_v2, &current);
  EXPECT(!memcmp(words, (int32_t[]){1, 12, 13, 14}, sizeof words));

  OK(kopt_buffer_free(x));
  OK(kopt_queue_free(queue));
  OK(kopt_kernel_free(add));
  OK(kopt_module_free(module));
  tear_down();
  CU(cuCtxGetCurrent, &current);
  EXPECT(current == own);
  CU(cuStreamSynchronize, stream);
  CU(cuMemFree_v2, memory);
}
