// RUN: kopt %s --pass-pipeline='builtin.module(validate-kernels{literal-addresses=true})' | FileCheck %s
// RUN: not kopt %s --pass-pipeline='builtin.module(validate-kernels)' 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK: launch.addresses = [#launch.address<4294967296,
// REFUSED: error: the kernel accesses host memory: the literal address 0x100000000
func.func @captured(%value: i32) attributes {gpu.kernel} {
  %array = mem.constant 4294967296 : !mem.ptr<generic>
  mem.store %value, %array align 4 : i32, !mem.ptr<generic>
  return
}
