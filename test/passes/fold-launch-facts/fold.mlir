// RUN: kopt %s --fold-launch-facts | FileCheck %s

// CHECK-LABEL: func.func @sizes_and_ids
// CHECK:         gpu.thread_id x upper_bound 64
// CHECK-NEXT:    arith.constant 0 : index
// CHECK-NEXT:    arith.constant 64 : index
// CHECK-NEXT:    gpu.grid_dim x
func.func @sizes_and_ids() attributes {gpu.kernel, launch.block_size = array<i32: 64, 1, 1>} {
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %width = gpu.block_dim x
  %groups = gpu.grid_dim x
  return
}

// CHECK-LABEL: func.func @known_and_partly_known_numbers
// CHECK:         %[[N:.*]] = arith.constant 42 : i32
// CHECK:         arith.addi %[[N]], %arg1
func.func @known_and_partly_known_numbers(%n: i32 {launch.known_bytes = array<i16: 42, 0, 0, 0>}, %m: i32 {launch.known_bytes = array<i16: 42, -1, 0, 0>})
    attributes {gpu.kernel} {
  %sum = arith.addi %n, %m : i32
  return
}

// CHECK-LABEL: func.func @fields
// CHECK:         mem.load %arg0
// CHECK:         arith.constant 1.000000e+00 : f32
// CHECK-NOT:     mem.load
func.func @fields(%p: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 8, align = 4>, launch.known_bytes = array<i16: -1, -1, -1, -1, 0, 0, 128, 63>})
    attributes {gpu.kernel} {
  %c4 = arith.constant 4 : i64
  %first = mem.load %p align 4 : !mem.ptr<param> -> f32
  %q = mem.offset %p, %c4 : !mem.ptr<param>
  %second = mem.load %q align 4 : !mem.ptr<param> -> f32
  return
}
