// What the tests of the runtime share. Each takes the file of the kernels and the kind of device.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kopt.h"

#define OK(call) succeed(call, __FILE__, __LINE__)
#define FAILS(call, status, text) fail(call, status, text, __FILE__, __LINE__)
#define EXPECT(truth) ((truth) ? (void)0 : stop(__FILE__, __LINE__, #truth))

#define BUFFER(handle, at) ((KoptArg){KOPT_ARG_KIND_BUFFER, .buffer = handle, .offset = at})
#define I32(value) ((KoptArg){KOPT_ARG_KIND_NUMBER, KOPT_TYPE_I32, .data = &(int32_t){value}})
#define F32(value) ((KoptArg){KOPT_ARG_KIND_NUMBER, KOPT_TYPE_F32, .data = &(float){value}})
#define BYTES(object) ((KoptArg){KOPT_ARG_KIND_BYTES, .data = &(object), .size = sizeof(object)})
#define LINE(workgroups, items) (&(KoptGeometry){.grid = {workgroups, 1, 1}, .block = {items, 1, 1}})
#define LAUNCH(queue, kernel, geometry, ...) \
  kopt_queue_launch(queue, kernel, geometry, (KoptArg[]){__VA_ARGS__}, sizeof(KoptArg[]){__VA_ARGS__} / sizeof(KoptArg))

static inline void stop(const char *file, int line, const char *why) {
  fprintf(stderr, "%s:%d: %s\n", file, line, why);
  exit(1);
}

static inline void succeed(KoptError *error, const char *file, int line) {
  if (error) stop(file, line, kopt_error_message(error));
}

static inline void fail(KoptError *error, int status, const char *text, const char *file, int line) {
  if (!error) stop(file, line, "no error");
  if (kopt_error_status(error) != status || !strstr(kopt_error_message(error), text)) {
    stop(file, line, kopt_error_message(error));
  }
  kopt_error_free(error);
}

static const char *kind;
static KoptCompiler *compiler;
static KoptRequest *request;
static KoptDevice *device;

static inline int is(const char *other) { return !strcmp(kind, other); }

static inline void set_up(char **argv, const char *cache_dir) {
  static char text[1 << 16];
  FILE *file = fopen(argv[1], "rb");
  EXPECT(file);
  size_t size = fread(text, 1, sizeof text, file);
  fclose(file);
  kind = argv[2];
  compiler = kopt_compiler_new(cache_dir, NULL);
  request = kopt_request_new();
  const char *slash = strrchr(argv[1], '/');
  kopt_request_add_input(request, slash ? slash + 1 : argv[1], text, size);
  kopt_request_set(request, "heap-size", "64");
  OK(kopt_device_open(kind, 0, &device));
}

// Also checks that nothing is left on the device.
static inline void tear_down(void) {
  uint64_t in_use, pooled;
  OK(kopt_device_trim(device));
  OK(kopt_device_memory(device, &in_use, &pooled));
  EXPECT(in_use == 0 && pooled == 0);
  OK(kopt_device_free(device));
  kopt_request_free(request);
  kopt_compiler_free(compiler);
  puts("passed");
}

static inline KoptModule *new_module(void) {
  KoptModule *module;
  OK(kopt_module_load(compiler, request, device, &module));
  return module;
}

static inline KoptKernel *kernel_of(KoptModule *module, const char *name) {
  KoptKernel *kernel;
  OK(kopt_module_kernel(module, name, &kernel));
  return kernel;
}

static inline KoptQueue *new_queue(void) {
  KoptQueue *queue;
  OK(kopt_queue_new(device, &queue));
  return queue;
}

// A buffer with a copy of `data`, or of zeros for null.
static inline KoptDeviceBuffer *new_buffer(KoptQueue *queue, const void *data, size_t size) {
  KoptDeviceBuffer *buffer;
  OK(kopt_buffer_allocate(device, "x", size, &buffer));
  OK(data ? kopt_queue_write(queue, buffer, 0, data, size) : kopt_queue_fill(queue, buffer, 0, size, "", 1));
  return buffer;
}

static inline int holds(KoptQueue *queue, KoptDeviceBuffer *buffer, const void *wanted, size_t size) {
  void *found = malloc(size + 1);
  OK(kopt_queue_read(queue, buffer, 0, found, size));
  int is_same = !memcmp(found, wanted, size);
  free(found);
  return is_same;
}

#define HOLDS(queue, buffer, ...) holds(queue, buffer, (int32_t[]){__VA_ARGS__}, sizeof(int32_t[]){__VA_ARGS__})
