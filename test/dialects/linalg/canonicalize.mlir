// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @only_added_dimensions_move
// CHECK-NEXT: linalg.broadcast ins(%arg0 : tensor<2x3xf32>) outs(%arg2 : tensor<4x2x3xf32>) dimensions = [0]
// CHECK-NEXT: return
func.func @only_added_dimensions_move(%x: tensor<2x3xf32>, %a: tensor<2x3x4xf32>, %b: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %wide = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [2]
  %turned = linalg.transpose ins(%wide : tensor<2x3x4xf32>) outs(%b : tensor<4x2x3xf32>) permutation = [2, 0, 1]
  return %turned : tensor<4x2x3xf32>
}

// CHECK-LABEL: @the_source_is_transposed
// CHECK: linalg.transpose
func.func @the_source_is_transposed(%x: tensor<2x2xf32>, %a: tensor<2x2x4xf32>) -> tensor<2x2x4xf32> {
  %wide = linalg.broadcast ins(%x : tensor<2x2xf32>) outs(%a : tensor<2x2x4xf32>) dimensions = [2]
  %turned = linalg.transpose ins(%wide : tensor<2x2x4xf32>) outs(%a : tensor<2x2x4xf32>) permutation = [1, 0, 2]
  return %turned : tensor<2x2x4xf32>
}
