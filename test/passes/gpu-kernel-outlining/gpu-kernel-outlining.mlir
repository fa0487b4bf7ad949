// RUN: kopt %s --gpu-kernel-outlining | FileCheck %s
// RUN: %if mlir-opt %{ kopt %s --gpu-kernel-outlining | mlir-opt > %t && mlir-opt %s --gpu-kernel-outlining | diff - %t %}

// CHECK:       module attributes {gpu.container_module}
// CHECK-LABEL: func.func @fill
// CHECK:         gpu.launch_func @fill_kernel::@fill_kernel {{.*}} args(%arg1 : f32, %arg0 : memref<?xf32>)
// CHECK:         gpu.launch_func @fill_kernel_0::@fill_kernel
// CHECK:       gpu.module @fill_kernel {
// CHECK-NEXT:    gpu.func @fill_kernel(%arg0: f32, %arg1: memref<?xf32>) kernel attributes {known_grid_size = array<i32: 1, 1, 1>}
// CHECK:           memref.store %{{.*}}, %arg1[%thread_id_x]
// CHECK:         func.func private @twice
// CHECK:       gpu.module @fill_kernel_0 {
// CHECK-NEXT:    gpu.func @fill_kernel() workgroup(%arg0 : memref<4xf32, 3>) kernel
// CHECK-NOT:     @twice
// CHECK:       {{^}}  }
func.func @fill(%out: memref<?xf32>, %x: f32, %n: index) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %one) {
    %y = func.call @twice(%x) : (f32) -> f32
    memref.store %y, %out[%tx] : memref<?xf32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) workgroup(%tile : memref<4xf32, 3>) {
    gpu.terminator
  }
  return
}

func.func private @twice(f32) -> f32
