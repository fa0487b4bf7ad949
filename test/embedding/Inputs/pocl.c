// Launches an empty kernel on the first OpenCL device.

#include <stdio.h>
#include <string.h>

#include "kopt.h"

int main(void) {
  const char *kernel = "func.func @k() attributes {gpu.kernel} { return }";
  const char *launches = "launch = [{ kernel = 'k', grid = 1, block = 1 }]";
  KoptCompiler *compiler = kopt_compiler_new(NULL, NULL);
  KoptRequest *request = kopt_request_new();
  kopt_request_add_input(request, "k.mlir", kernel, strlen(kernel));
  KoptResult *result = kopt_run(compiler, request, "opencl", launches, NULL, 0);
  printf("status: %d %s\n", kopt_result_status(result), kopt_result_messages(result));
  kopt_result_free(result);
  kopt_request_free(request);
  kopt_compiler_free(compiler);
  return 0;
}
