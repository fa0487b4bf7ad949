// RUN: kopt %s --canonicalize | FileCheck %s
// RUN: kopt %s --mlir-print-op-generic | kopt --canonicalize | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @copy_to_itself(%arg0: memref<4xf32>) {
// CHECK-NEXT:   return
func.func @copy_to_itself(%m: memref<4xf32>) {
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// CHECK-LABEL: func.func @cast_that_forgets(%arg0: memref<4xf32>, %arg1: f32) {
// CHECK-NEXT:   linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT:   return
func.func @cast_that_forgets(%m: memref<4xf32>, %x: f32) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%0 : memref<?xf32>)
  return
}

// CHECK-LABEL: func.func @short_forms(%arg0: memref<2x4xf32>, %arg1: memref<4x2xf32>, %arg2: memref<2xf32>) {
// CHECK-NEXT:   linalg.transpose ins(%arg0 : memref<2x4xf32>) outs(%arg1 : memref<4x2xf32>) permutation = [1, 0]
// CHECK-NEXT:   linalg.reduce { arith.addf } ins(%arg0 : memref<2x4xf32>) outs(%arg2 : memref<2xf32>) dimensions = [1]
// CHECK-NEXT:   return
func.func @short_forms(%a: memref<2x4xf32>, %b: memref<4x2xf32>, %y: memref<2xf32>) {
  linalg.transpose ins(%a : memref<2x4xf32>) outs(%b : memref<4x2xf32>) permutation = [1, 0]
  linalg.reduce { arith.addf } ins(%a : memref<2x4xf32>) outs(%y : memref<2xf32>) dimensions = [1]
  return
}
