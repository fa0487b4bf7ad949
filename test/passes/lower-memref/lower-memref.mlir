// RUN: kopt %s --lower-memref --lower-index --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: mem.global @table global 12 align 4 readonly = "\01\00\00\00\02"
memref.global "private" constant @table : memref<3xi32> = dense<[1, 2, 0]>

// CHECK-LABEL: func.func @kernel_says_where_parts_come_from
// CHECK-SAME:    %arg0: !mem.ptr<global> {launch.from = #launch.from<bytes, param = 0, at = 0>}
// CHECK-SAME:    %arg1: i64 {launch.from = #launch.from<offset, param = 0, at = 0>}
// CHECK-SAME:    %arg2: i64 {launch.from = #launch.from<dim, param = 0, at = 1>}
// CHECK-SAME:    %arg3: i64 {launch.from = #launch.from<stride, param = 0, at = 0>}
// CHECK-SAME:    %arg4: f32 {launch.from = #launch.from<bytes, param = 1, at = 0>}
func.func @kernel_says_where_parts_come_from(%m: memref<2x?xf32, strided<[?, 1], offset: ?>, 1>, %x: f32)
    attributes {gpu.kernel} {
  return
}

// CHECK-LABEL: func.func @static_subview_is_one_offset
// CHECK:         %[[BYTES:.*]] = arith.constant 48 : i64
// CHECK:         mem.offset inbounds %arg0, %[[BYTES]]
func.func @static_subview_is_one_offset(%m: memref<4x8xf32>) -> f32 {
  %one = arith.constant 1 : index
  %row = memref.subview %m[1, 2] [1, 3] [1, 2] : memref<4x8xf32> to memref<3xf32, strided<[2], offset: 10>>
  %x = memref.load %row[%one] : memref<3xf32, strided<[2], offset: 10>>
  return %x : f32
}

// CHECK:       mem.global @homes_shared0 workgroup 32 align 8
// CHECK-LABEL: func.func @homes
// CHECK-DAG:     mem.alloca 8 align 4
// CHECK-DAG:     mem.address_of @homes_shared0
// CHECK-DAG:     mem.new
func.func @homes(%n: index) -> (memref<2xf32>, memref<4xf64, 3>, memref<?xf32>) {
  %stack = memref.alloca() : memref<2xf32>
  %shared = memref.alloc() : memref<4xf64, 3>
  %heap = memref.alloc(%n) : memref<?xf32>
  return %stack, %shared, %heap : memref<2xf32>, memref<4xf64, 3>, memref<?xf32>
}

// CHECK-LABEL: func.func @rows_are_copied_whole
// CHECK:         scf.for
// CHECK-NOT:     scf.for
// CHECK:           mem.copy {{.*}}, %c12_i64 align 4
func.func @rows_are_copied_whole(%from: memref<2x3xf32, strided<[8, 1]>>, %to: memref<2x3xf32>) {
  memref.copy %from, %to : memref<2x3xf32, strided<[8, 1]>> to memref<2x3xf32>
  return
}

// -----

// expected-error @+1 {{its layout is not strided}}
func.func @tiled(%m: memref<8xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>) {
  return
}

// -----

// expected-error @+1 {{its memory space is not global, workgroup, constant or private}}
func.func @unknown_space(%m: memref<8xf32, 7>) {
  return
}

// -----

func.func @dynamic_shared(%n: index) {
  // expected-error @+1 {{needs a static size in workgroup memory}}
  %m = memref.alloc(%n) : memref<?xf32, 3>
  return
}

// -----

// expected-error @+1 {{more than 268435456 bytes}}
memref.global @huge : memref<100000000000xf32> = dense<1.0>
