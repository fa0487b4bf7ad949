// RUN: kopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// Folds and patterns. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @barriers_in_a_row() {
// CHECK-NEXT:   gpu.barrier
// CHECK-NEXT:   "t.a"() : () -> ()
// CHECK-NEXT:   gpu.barrier
// CHECK-NEXT:   return
func.func @barriers_in_a_row() {
  gpu.barrier
  gpu.barrier
  "t.a"() : () -> ()
  gpu.barrier
  return
}

// CHECK-LABEL: func.func @ids_of_one_value(%arg0: index, %arg1: memref<?xf32>) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c5 = arith.constant 5 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %arg0, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %c1, %arg13 = %c1) {
// CHECK-NEXT:     "t.a"(%arg2, %c0, %c0, %c0, %arg9, %arg5) : (index, index, index, index, index, index) -> ()
// CHECK-NEXT:     %0 = "t.x"() : () -> f32
// CHECK-NEXT:     "t.b"(%c5) : (index) -> ()
// CHECK-NEXT:     gpu.terminator
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @ids_of_one_value(%arg0: index, %arg1: memref<?xf32>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %arg0, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %c1, %arg13 = %c1) {
    "t.a"(%arg2, %arg3, %arg4, %arg6, %arg9, %arg5) : (index, index, index, index, index, index) -> ()
    %0 = "t.x"() : () -> f32
    %c5 = arith.constant 5 : index
    "t.b"(%c5) : (index) -> ()
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @reductions_become_uniform(%arg0: index, %arg1: f32) {
// CHECK-NEXT:   gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %arg0, %arg9 = %arg0, %arg10 = %arg0) threads(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) {
// CHECK-NEXT:     %0 = gpu.all_reduce  add %arg1 uniform {
// CHECK-NEXT:     } : (f32) -> f32
// CHECK-NEXT:     %1 = gpu.subgroup_reduce  add %0 uniform : (f32) -> f32
// CHECK-NEXT:     "t.a"(%1) : (f32) -> ()
// CHECK-NEXT:     gpu.terminator
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @reductions_become_uniform(%arg0: index, %arg1: f32) {
  gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %arg0, %arg9 = %arg0, %arg10 = %arg0) threads(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) {
    %0 = gpu.all_reduce  add %arg1 {
    } : (f32) -> f32
    %1 = gpu.subgroup_reduce  add %0 : (f32) -> f32
    "t.a"(%1) : (f32) -> ()
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @collectives_without_effect(%arg0: f32, %arg1: i32) -> (f32, f32) {
// CHECK-NEXT:   %0 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
// CHECK-NEXT:   return %arg0, %0 : f32, f32
func.func @collectives_without_effect(%arg0: f32, %arg1: i32) -> (f32, f32) {
  %0 = gpu.subgroup_reduce  add %arg0 cluster(size = 1) : (f32) -> f32
  %1 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
  %2 = gpu.subgroup_broadcast %1,  specific_lane %arg1 : f32
  return %0, %2 : f32, f32
}

// CHECK-LABEL: func.func @idle_waits(%arg0: index) -> index {
// CHECK-NEXT:   return %arg0 : index
func.func @idle_waits(%arg0: index) -> index {
  %0 = gpu.wait async
  %1 = gpu.wait async [%0]
  gpu.wait [%1]
  %memref = gpu.alloc  (%arg0) : memref<?xf32>
  %c0 = arith.constant 0 : index
  %dim = memref.dim %memref, %c0 : memref<?xf32>
  return %dim : index
}

// CHECK-LABEL: func.func @casts_before_transfers(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: f32) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   gpu.memcpy  %arg0, %arg1 : memref<4xf32>, memref<4xf32>
// CHECK-NEXT:   gpu.memset  %arg0, %arg2 : memref<4xf32>, f32
// CHECK-NEXT:   memref.prefetch %arg0[%c0], read, locality<3>, data : memref<4xf32>
// CHECK-NEXT:   return
func.func @casts_before_transfers(%arg0: memref<4xf32>, %arg1: memref<4xf32>, %arg2: f32) {
  %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
  %cast_0 = memref.cast %arg1 : memref<4xf32> to memref<?xf32>
  gpu.memcpy  %cast, %cast_0 : memref<?xf32>, memref<?xf32>
  gpu.memset  %cast, %arg2 : memref<?xf32>, f32
  %c0 = arith.constant 0 : index
  memref.prefetch %cast[%c0], read, locality<3>, data : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @launch_without_effect(%arg0: index) {
// CHECK-NEXT:   return
func.func @launch_without_effect(%arg0: index) {
  gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
    gpu.terminator
  }
  return
}

// CHECK-LABEL: @unaligned_barriers
// CHECK-NEXT:   gpu.barrier {allows_exits, unaligned}
// CHECK-NEXT:   gpu.barrier {allows_exits, unaligned}
func.func @unaligned_barriers() {
  gpu.barrier {allows_exits, unaligned}
  gpu.barrier {allows_exits, unaligned}
  return
}
