// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @split_into_fewer
// CHECK: %[[SIZE:.*]] = arith.muli %arg2, %c2
// CHECK-NEXT: memref.expand_shape %arg0 {{\[}}[0, 1]] output_shape [%arg1, %[[SIZE]]]
// CHECK-NEXT: return
func.func @split_into_fewer(%m: memref<?xf32>, %a: index, %b: index) -> memref<?x?xf32> {
  %box = memref.expand_shape %m [[0, 1, 2]] output_shape [%a, %b, 2] : memref<?xf32> into memref<?x?x2xf32>
  %matrix = memref.collapse_shape %box [[0], [1, 2]] : memref<?x?x2xf32> into memref<?x?xf32>
  return %matrix : memref<?x?xf32>
}

// CHECK-LABEL: @merged_across_dimensions
// CHECK: memref.collapse_shape
func.func @merged_across_dimensions(%m: memref<?x?xf32>, %a: index, %b: index) -> memref<?x?x2xf32> {
  %box = memref.expand_shape %m [[0, 1], [2, 3]] output_shape [%a, 2, %b, 2] : memref<?x?xf32> into memref<?x2x?x2xf32>
  %other = memref.collapse_shape %box [[0], [1, 2], [3]] : memref<?x2x?x2xf32> into memref<?x?x2xf32>
  return %other : memref<?x?x2xf32>
}

// CHECK-LABEL: @layout_is_known_again
// CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} into memref<8xf32>
// CHECK-NEXT: memref.cast
func.func @layout_is_known_again(%m: memref<2x4xf32>) -> memref<8xf32, strided<[?], offset: ?>> {
  %any = memref.cast %m : memref<2x4xf32> to memref<2x4xf32, strided<[?, ?], offset: ?>>
  %flat = memref.collapse_shape %any [[0, 1]] : memref<2x4xf32, strided<[?, ?], offset: ?>> into memref<8xf32, strided<[?], offset: ?>>
  return %flat : memref<8xf32, strided<[?], offset: ?>>
}
