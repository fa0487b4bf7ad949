// RUN: kopt %s --convert-linalg-to-parallel-loops | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints, but for the order of the constants.

// CHECK-LABEL: func.func @matmul(%arg0: memref<4x8xf32>, %arg1: memref<8x2xf32>, %arg2: memref<4x2xf32>) {
// CHECK-DAG:    %c0 = arith.constant 0 : index
// CHECK-DAG:    %c4 = arith.constant 4 : index
// CHECK-DAG:    %c1 = arith.constant 1 : index
// CHECK-DAG:    %c2 = arith.constant 2 : index
// CHECK-DAG:    %c8 = arith.constant 8 : index
// CHECK:        scf.parallel (%arg3, %arg4) = (%c0, %c0) to (%c4, %c2) step (%c1, %c1) {
// CHECK-NEXT:     scf.for %arg5 = %c0 to %c8 step %c1 {
// CHECK-NEXT:       %0 = memref.load %arg0[%arg3, %arg5] : memref<4x8xf32>
// CHECK-NEXT:       %1 = memref.load %arg1[%arg5, %arg4] : memref<8x2xf32>
// CHECK-NEXT:       %2 = memref.load %arg2[%arg3, %arg4] : memref<4x2xf32>
// CHECK-NEXT:       %3 = arith.mulf %0, %1 : f32
// CHECK-NEXT:       %4 = arith.addf %2, %3 : f32
// CHECK-NEXT:       memref.store %4, %arg2[%arg3, %arg4] : memref<4x2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.reduce
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @matmul(%a: memref<4x8xf32>, %b: memref<8x2xf32>, %c: memref<4x2xf32>) {
  linalg.matmul ins(%a, %b : memref<4x8xf32>, memref<8x2xf32>) outs(%c : memref<4x2xf32>)
  return
}

// CHECK-LABEL: func.func @a_sum_is_sequential(%arg0: memref<8xf32>, %arg1: memref<f32>) {
// CHECK-DAG:    %c0 = arith.constant 0 : index
// CHECK-DAG:    %c8 = arith.constant 8 : index
// CHECK-DAG:    %c1 = arith.constant 1 : index
// CHECK:        scf.for %arg2 = %c0 to %c8 step %c1 {
// CHECK-NEXT:     %0 = memref.load %arg0[%arg2] : memref<8xf32>
// CHECK-NEXT:     %1 = memref.load %arg0[%arg2] : memref<8xf32>
// CHECK-NEXT:     %2 = memref.load %arg1[] : memref<f32>
// CHECK-NEXT:     %3 = arith.mulf %0, %1 : f32
// CHECK-NEXT:     %4 = arith.addf %2, %3 : f32
// CHECK-NEXT:     memref.store %4, %arg1[] : memref<f32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @a_sum_is_sequential(%x: memref<8xf32>, %sum: memref<f32>) {
  linalg.dot ins(%x, %x : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)
  return
}
