// Work-items may meet at different unaligned barriers, which the aligned instruction does not allow.
// RUN: kopt %s --target=cuda:sm_90 | FileCheck %s

// CHECK: {{^[[:space:]]}}bar.sync 0;
// CHECK: {{^[[:space:]]}}barrier.sync 0;
func.func @both(%p: !mem.ptr<global>, %i: i32) attributes {gpu.kernel} {
  gpu.barrier
  mem.store %i, %p align 4 : i32, !mem.ptr<global>
  gpu.barrier {allows_exits, unaligned}
  return
}
