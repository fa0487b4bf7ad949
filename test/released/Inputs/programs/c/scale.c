// Compiles a kernel through kopt's C API, launches it, and checks the result.
//
//   cc examples/c/scale.c -I tools/capi/include -L target/release -lkopt_c -o scale
//   LD_LIBRARY_PATH=target/release ./scale host

#include <stdio.h>
#include <string.h>

#include "kopt.h"

static const char KERNEL[] =
    "func.func @scale(%x: memref<?xf32>, %by: f32) attributes {gpu.kernel} {\n"
    "  %i = gpu.thread_id x\n"
    "  %old = memref.load %x[%i] : memref<?xf32>\n"
    "  %new = arith.mulf %old, %by : f32\n"
    "  memref.store %new, %x[%i] : memref<?xf32>\n"
    "  return\n"
    "}\n";

static const char LAUNCHES[] =
    "buffers.x = { type = 'f32', shape = [4] }\n"
    "[[launch]]\n"
    "kernel = 'scale'\n"
    "grid = [1]\n"
    "block = [4]\n"
    "args = [{ buffer = 'x' }, { f32 = 2.5 }]\n";

// A pass of our own: it turns the product into a sum.
static void add_instead(const char *module, size_t size, KoptReply *reply, void *user) {
  (void)user;
  char text[4096];
  char *product = size < sizeof text ? strstr(strcpy(text, module), "arith.mulf") : NULL;
  if (!product) {
    kopt_reply_error(reply, "there is no product");
    return;
  }
  memcpy(product, "arith.addf", strlen("arith.addf"));
  kopt_reply_module(reply, text, size);
}

// Prints what the call said, frees its result, and returns its status.
static int finish(KoptResult *result) {
  int status = kopt_result_status(result);
  fputs(kopt_result_messages(result), stdout);
  kopt_result_free(result);
  return status;
}

int main(int argc, char **argv) {
  const char *device = argc > 1 ? argv[1] : "host";
  KoptCompiler *compiler = kopt_compiler_new(NULL, NULL);
  KoptRequest *request = kopt_request_new();
  kopt_request_add_input(request, "scale.mlir", KERNEL, strlen(KERNEL));
  kopt_request_add_passes(request, "canonicalize,cse");

  float x[4] = {1, 2, 3, 4};
  KoptBuffer buffer = {"x", x, sizeof x};
  int status = finish(kopt_run(compiler, request, device, LAUNCHES, &buffer, 1));
  printf("scaled: %g %g %g %g\n", x[0], x[1], x[2], x[3]);

  kopt_request_add_callback(request, add_instead, NULL);
  status |= finish(kopt_run(compiler, request, device, LAUNCHES, &buffer, 1));
  printf("shifted: %g %g %g %g\n", x[0], x[1], x[2], x[3]);

  kopt_request_set(request, "target", "cuda:sm_90");
  KoptResult *ptx = kopt_emit(compiler, request, "asm");
  printf("PTX has the kernel: %s\n", strstr(kopt_result_data(ptx), ".entry scale") ? "yes" : "no");
  status |= finish(ptx);

  // Bad input is a status and a message.
  kopt_request_add_input(request, "bad.mlir", "func.fun", 8);
  printf("status: %d\n", finish(kopt_emit(compiler, request, "asm")));

  kopt_request_free(request);
  kopt_compiler_free(compiler);
  return status;
}
