// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @into_a_buffer_that_is_only_freed
// CHECK-NOT: gpu.memcpy
// CHECK: return %arg1
func.func @into_a_buffer_that_is_only_freed(%x: memref<2xf32>, %before: !gpu.async.token) -> !gpu.async.token {
  %y = gpu.alloc () : memref<2xf32>
  %after = gpu.memcpy async [%before] %y, %x : memref<2xf32>, memref<2xf32>
  gpu.dealloc %y : memref<2xf32>
  return %after : !gpu.async.token
}

// CHECK-LABEL: @into_a_buffer_that_is_read
// CHECK: gpu.memcpy
func.func @into_a_buffer_that_is_read(%x: memref<2xf32>) -> memref<2xf32> {
  %y = gpu.alloc () : memref<2xf32>
  gpu.memcpy %y, %x : memref<2xf32>, memref<2xf32>
  return %y : memref<2xf32>
}
