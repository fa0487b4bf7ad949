// Passes null for each pointer of the C API in turn.

#include <stdio.h>
#include <string.h>

#include "kopt.h"

static const char KERNEL[] = "func.func @k(%x: memref<f32>) attributes {gpu.kernel} { return }";
static const char LAUNCHES[] =
    "buffers.x = { type = 'f32', shape = [] }\n"
    "launch = [{ kernel = 'k', grid = 1, block = 1, args = [{ buffer = 'x' }] }]\n";

static void show(const char *what, KoptResult *result) {
  printf("%s: %d %s\n", what, kopt_result_status(result), kopt_result_messages(result));
  kopt_result_free(result);
}

static void fail_silently(const char *module, size_t size, KoptReply *reply, void *user) {
  (void)module, (void)size, (void)user;
  kopt_reply_module(reply, NULL, 8);
  kopt_reply_error(reply, NULL);
}

int main(void) {
  kopt_request_add_input(NULL, "k.mlir", KERNEL, strlen(KERNEL));
  kopt_request_add_overlay(NULL, "k.mlir", KERNEL, strlen(KERNEL));
  kopt_request_set(NULL, "target", "cuda");
  kopt_request_add_passes(NULL, "cse");
  kopt_request_add_callback(NULL, fail_silently, NULL);
  kopt_reply_module(NULL, KERNEL, strlen(KERNEL));
  kopt_reply_error(NULL, "no");
  kopt_request_free(NULL);
  kopt_compiler_free(NULL);
  printf("data: '%s' %zu %s\n", kopt_result_data(NULL), kopt_result_size(NULL), kopt_result_messages_json(NULL));
  show("result", NULL);

  KoptCompiler *compiler = kopt_compiler_new(NULL, NULL);
  KoptRequest *request = kopt_request_new();
  kopt_request_add_input(request, NULL, KERNEL, strlen(KERNEL));
  kopt_request_add_input(request, "empty.mlir", NULL, 8);
  kopt_request_add_overlay(request, NULL, NULL, 0);
  kopt_request_add_passes(request, NULL);
  kopt_request_add_callback(request, NULL, NULL);
  show("empty parts", kopt_emit(compiler, request, "mlir"));
  show("emit compiler", kopt_emit(NULL, request, "mlir"));
  show("emit request", kopt_emit(compiler, NULL, "mlir"));
  show("emit kind", kopt_emit(compiler, request, NULL));

  float x = 0;
  KoptBuffer nameless = {NULL, &x, sizeof x}, hollow = {"x", NULL, sizeof x};
  show("no buffers", kopt_run(compiler, request, "interp", LAUNCHES, NULL, 0));
  show("run compiler", kopt_run(NULL, request, "interp", LAUNCHES, NULL, 0));
  show("run request", kopt_run(compiler, NULL, "interp", LAUNCHES, NULL, 0));
  show("run device", kopt_run(compiler, request, NULL, LAUNCHES, NULL, 0));
  show("run launches", kopt_run(compiler, request, "interp", NULL, NULL, 0));
  show("run buffers", kopt_run(compiler, request, "interp", LAUNCHES, NULL, 1));
  show("buffer name", kopt_run(compiler, request, "interp", LAUNCHES, &nameless, 1));
  show("buffer data", kopt_run(compiler, request, "interp", LAUNCHES, &hollow, 1));

  kopt_request_add_callback(request, fail_silently, NULL);
  show("reply", kopt_emit(compiler, request, "mlir"));
  kopt_request_set(request, NULL, NULL);
  show("option", kopt_emit(compiler, request, "mlir"));

  kopt_request_free(request);
  kopt_compiler_free(compiler);
  return 0;
}
