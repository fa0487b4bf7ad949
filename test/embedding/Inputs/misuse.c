// Each mistake in the use of the runtime gives an error that names it, and leaves all as it was.

#include "harness.h"

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  set_up(argv, NULL);
  KoptModule *module = new_module();
  KoptKernel *add = kernel_of(module, "add"), *gather = kernel_of(module, "gather"), *no_kernel;
  KoptQueue *queue = new_queue();
  KoptDeviceBuffer *x = new_buffer(queue, (int32_t[]){1, 2, 3, 4}, 16), *freed = new_buffer(queue, NULL, 1 << 16), *none;
  uint64_t dangling, size;
  char bytes[32] = {0};

  // Handles.
  OK(kopt_buffer_address(freed, &dangling));
  OK(kopt_buffer_free(freed));
  OK(kopt_buffer_free(NULL));
  FAILS(kopt_buffer_free(freed), 1, "the buffer has been freed");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(freed, 0), I32(1)), 1, "argument 1: the buffer has been freed");
  FAILS(kopt_queue_wait(NULL), 1, "the queue is null");
  FAILS(kopt_queue_wait((KoptQueue *)x), 1, "the queue is the handle of a buffer");
  FAILS(kopt_kernel_free((KoptKernel *)x), 1, "the kernel is the handle of a buffer");
  FAILS(kopt_buffer_size((KoptDeviceBuffer *)bytes, &size), 1, "is not a handle of this library");
  FAILS(kopt_buffer_size(x, NULL), 1, "the place for the result is null");

  // Objects of another device.
  KoptDevice *other;
  KoptQueue *other_queue;
  KoptDeviceBuffer *foreign;
  KoptEvent *event;
  OK(kopt_device_open("host", 0, &other));
  OK(kopt_queue_new(other, &other_queue));
  OK(kopt_buffer_allocate(other, "theirs", 16, &foreign));
  OK(kopt_queue_record(other_queue, &event));
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(foreign, 0), I32(1)), 1, "buffer `theirs` belongs to another device");
  FAILS(LAUNCH(other_queue, add, LINE(1, 1), BUFFER(foreign, 0), I32(1)), 1, "kernel `add` belongs to another device");
  FAILS(kopt_queue_copy(queue, x, 0, foreign, 0, 4), 1, "belongs to another device");
  FAILS(kopt_queue_wait_for(queue, event), 1, "the event belongs to another device");
  FAILS(kopt_queue_import(other, NULL, &(KoptQueue *){NULL}), 4, "only a cuda device");
  OK(kopt_device_free(other));
  OK(kopt_queue_free(other_queue));
  OK(kopt_buffer_free(foreign));
  OK(kopt_event_free(event));

  // Ranges.
  FAILS(kopt_queue_write(queue, x, 13, bytes, 4), 1, "bytes 13..17 lie outside buffer `x`, which has 16 bytes");
  FAILS(kopt_queue_read(queue, x, UINT64_MAX, bytes, 2), 1, "lie outside");
  FAILS(kopt_queue_read(queue, x, 0, NULL, 4), 1, "the host memory is null");
  FAILS(kopt_queue_copy(queue, x, 4, x, 0, 8), 1, "overlaps its destination");
  FAILS(kopt_queue_fill(queue, x, 0, 16, bytes, 3), 1, "a pattern of 3 bytes does not fill 16");
  FAILS(kopt_queue_fill(queue, x, 0, 16, bytes, 0), 1, "a pattern of 0 bytes");
  FAILS(kopt_buffer_import(device, 0, 4, &none), 1, "there cannot be 4 bytes at address 0x0");

  // Arguments.
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0)), 1, "takes 2 arguments (a buffer, a number of type i32)");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), F32(1)), 1, "must be a number of type i32, but it is the f32 1.0");
  FAILS(LAUNCH(queue, add, LINE(1, 1), I32(1), I32(1)), 1, "argument 1 of kernel `add` must be a buffer");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), BYTES(size)), 1, "but it is 8 bytes");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BYTES(dangling), I32(1)), 1, "lies in no live buffer");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 17), I32(1)), 1, "lie outside");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), {.kind = 77}), 1, "argument 2: 77 is no KoptArgKind");
  FAILS(LAUNCH(queue, add, LINE(1, 1), BUFFER(x, 0), {KOPT_ARG_KIND_NUMBER, .data = bytes}), 1, "0 is no KoptType");
  FAILS(kopt_queue_launch(queue, add, LINE(1, 1), NULL, 2), 1, "the list of arguments is null");
  FAILS(kopt_queue_launch(queue, add, NULL, NULL, 0), 1, "the geometry is null");
  FAILS(LAUNCH(queue, add, LINE(0, 1), BUFFER(x, 0), I32(1)), 1, "a dimension of `grid` is 0");
  FAILS(LAUNCH(queue, add, LINE(1, 1 << 20), BUFFER(x, 0), I32(1)), 4, "exceeds the limit");

  // Views.
  KoptArg square = {KOPT_ARG_KIND_VIEW, KOPT_TYPE_I32, .buffer = x, .rank = 2, .shape = (uint64_t[]){2, 2}};
  KoptArg view = square;
  view.strides = (int64_t[]){-2, 1};
  FAILS(LAUNCH(queue, gather, LINE(1, 1), square, view), 1, "reaches outside the buffer's 16 bytes");
  view.strides = (int64_t[]){INT64_MAX, INT64_MIN};
  FAILS(LAUNCH(queue, gather, LINE(1, 1), square, view), 1, "reaches outside");
  view.strides = (int64_t[]){1, 2};
  FAILS(LAUNCH(queue, gather, LINE(1, 1), view, square), 1, "memref<?x?xi32>, but it is buffer `x`, which is i32[2, 2] with");
  view.strides = (int64_t[]){1, 1};
  view.offset = 2;
  FAILS(LAUNCH(queue, gather, LINE(1, 1), square, view), 1, "from byte 2");
  view = square;
  view.element = KOPT_TYPE_F32;
  FAILS(LAUNCH(queue, gather, LINE(1, 1), square, view), 1, "which is f32[2, 2]");

  // Names, and a full device.
  FAILS(kopt_module_kernel(module, "ad", &no_kernel), 1, "did you mean `add`?");
  FAILS(kopt_module_variable(module, "gian", &none), 1, "did you mean `gain`?");
  FAILS(kopt_device_open("tpu", 0, &other), 4, "there is no device 'tpu'");
  FAILS(kopt_buffer_allocate(device, NULL, 1ull << 50, &none), 4, "1125899906842624 bytes");
  FAILS(kopt_buffer_allocate(device, NULL, UINT64_MAX - 64, &none), 4, "bytes");
  EXPECT(!no_kernel && !none && !other);

  // An error holds no warning, and a module that loads has them.
  KoptRequest *own = kopt_request_new();
  KoptModule *empty;
  const char *messages;
  kopt_request_add_input(own, "empty.mlir", "", 0);
  OK(kopt_module_load(compiler, own, device, &empty));
  OK(kopt_module_messages(empty, &messages));
  EXPECT(is("interp") || strstr(messages, "warning: the input has no kernel"));
  OK(kopt_module_free(empty));
  if (!is("interp")) {
    const char *text = "func.func private @g()\nfunc.func @f() {\n call @g() : () -> ()\n return\n}";
    kopt_request_add_input(own, "undefined.mlir", text, strlen(text));
    KoptError *error = kopt_module_load(compiler, own, device, &empty);
    EXPECT(!strstr(kopt_error_message(error), "warning"));
    FAILS(error, 1, "undefined.mlir:3:2: error:");
  }
  kopt_request_free(own);

  OK(LAUNCH(queue, add, LINE(1, 4), BUFFER(x, 0), I32(1)));
  EXPECT(HOLDS(queue, x, 2, 3, 4, 5));
  OK(kopt_buffer_free(x));
  OK(kopt_kernel_free(add));
  OK(kopt_kernel_free(gather));
  OK(kopt_queue_free(queue));
  OK(kopt_module_free(module));
  tear_down();
}
