// RUN: kopt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @unsigned_product(%arg0: memref<4x8xi8>, %arg1: memref<8x2xi8>, %arg2: memref<4x2xi32>) {
// CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : memref<4x8xi8>, memref<8x2xi8>) outs(%arg2 : memref<4x2xi32>) {
// CHECK-NEXT:   ^bb0(%in: i8, %in_0: i8, %out: i32):
// CHECK-NEXT:     %0 = arith.extui %in : i8 to i32
// CHECK-NEXT:     %1 = arith.extui %in_0 : i8 to i32
// CHECK-NEXT:     %2 = arith.muli %0, %1 : i32
// CHECK-NEXT:     %3 = arith.addi %out, %2 : i32
// CHECK-NEXT:     linalg.yield %3 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @unsigned_product(%a: memref<4x8xi8>, %b: memref<8x2xi8>, %c: memref<4x2xi32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : memref<4x8xi8>, memref<8x2xi8>) outs(%c : memref<4x2xi32>)
  return
}

// CHECK-LABEL: func.func @strided_window(%arg0: memref<1x9x2xf32>, %arg1: memref<3xf32>, %arg2: memref<1x4x2xf32>) {
// CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : memref<1x9x2xf32>, memref<3xf32>) outs(%arg2 : memref<1x4x2xf32>) {
// CHECK-NEXT:   ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT:     %0 = arith.maximumf %out, %in : f32
// CHECK-NEXT:     linalg.yield %0 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @strided_window(%x: memref<1x9x2xf32>, %window: memref<3xf32>, %y: memref<1x4x2xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%x, %window : memref<1x9x2xf32>, memref<3xf32>) outs(%y : memref<1x4x2xf32>)
  return
}

// CHECK-LABEL: func.func @generic_stays(%arg0: memref<4xindex>) {
// CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : memref<4xindex>) {
// CHECK-NEXT:   ^bb0(%out: index):
// CHECK-NEXT:     %0 = linalg.index 0 : index
// CHECK-NEXT:     linalg.yield %0 : index
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @generic_stays(%y: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%y : memref<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}
