// RUN: kopt %s --convert-linalg-to-loops | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints, but for the order of the constants.

// CHECK-LABEL: func.func @matvec(%arg0: memref<?x8xf32>, %arg1: memref<8xf32>, %arg2: memref<?xf32>) {
// CHECK-DAG:    %c8 = arith.constant 8 : index
// CHECK-DAG:    %c1 = arith.constant 1 : index
// CHECK-DAG:    %c0 = arith.constant 0 : index
// CHECK:        %dim = memref.dim %arg0, %c0 : memref<?x8xf32>
// CHECK-NEXT:   scf.for %arg3 = %c0 to %dim step %c1 {
// CHECK-NEXT:     scf.for %arg4 = %c0 to %c8 step %c1 {
// CHECK-NEXT:       %0 = memref.load %arg0[%arg3, %arg4] : memref<?x8xf32>
// CHECK-NEXT:       %1 = memref.load %arg1[%arg4] : memref<8xf32>
// CHECK-NEXT:       %2 = memref.load %arg2[%arg3] : memref<?xf32>
// CHECK-NEXT:       %3 = arith.mulf %0, %1 : f32
// CHECK-NEXT:       %4 = arith.addf %2, %3 : f32
// CHECK-NEXT:       memref.store %4, %arg2[%arg3] : memref<?xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @matvec(%a: memref<?x8xf32>, %x: memref<8xf32>, %y: memref<?xf32>) {
  linalg.matvec ins(%a, %x : memref<?x8xf32>, memref<8xf32>) outs(%y : memref<?xf32>)
  return
}

// CHECK-LABEL: func.func @window(%arg0: memref<10xi8>, %arg1: memref<3xi8>, %arg2: memref<8xi32>) {
// CHECK-DAG:    %c0 = arith.constant 0 : index
// CHECK-DAG:    %c8 = arith.constant 8 : index
// CHECK-DAG:    %c1 = arith.constant 1 : index
// CHECK-DAG:    %c3 = arith.constant 3 : index
// CHECK:        scf.for %arg3 = %c0 to %c8 step %c1 {
// CHECK-NEXT:     scf.for %arg4 = %c0 to %c3 step %c1 {
// CHECK-NEXT:       %0 = affine.apply #map(%arg3, %arg4)
// CHECK-NEXT:       %1 = memref.load %arg0[%0] : memref<10xi8>
// CHECK-NEXT:       %2 = memref.load %arg1[%arg4] : memref<3xi8>
// CHECK-NEXT:       %3 = memref.load %arg2[%arg3] : memref<8xi32>
// CHECK-NEXT:       %4 = arith.extsi %1 : i8 to i32
// CHECK-NEXT:       %5 = arith.extsi %2 : i8 to i32
// CHECK-NEXT:       %6 = arith.muli %4, %5 : i32
// CHECK-NEXT:       %7 = arith.addi %3, %6 : i32
// CHECK-NEXT:       memref.store %7, %arg2[%arg3] : memref<8xi32>
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @window(%x: memref<10xi8>, %taps: memref<3xi8>, %y: memref<8xi32>) {
  linalg.conv_1d ins(%x, %taps : memref<10xi8>, memref<3xi8>) outs(%y : memref<8xi32>)
  return
}

// CHECK-LABEL: func.func @tensors_stay(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:   %0 = linalg.exp ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %0 : tensor<4xf32>
func.func @tensors_stay(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
