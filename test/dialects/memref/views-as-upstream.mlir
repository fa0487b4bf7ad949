// RUN: kopt %s --canonicalize | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @two_transpositions(%arg0: memref<2x3x4xf32>) -> memref<4x3x2xf32, strided<[1, 4, 12]>> {
// CHECK-NEXT:   %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d2, d1, d0) : memref<2x3x4xf32> to memref<4x3x2xf32, strided<[1, 4, 12]>>
// CHECK-NEXT:   return %transpose : memref<4x3x2xf32, strided<[1, 4, 12]>>
func.func @two_transpositions(%m: memref<2x3x4xf32>) -> memref<4x3x2xf32, strided<[1, 4, 12]>> {
  %0 = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %1 = memref.transpose %0 (i, j, k) -> (k, i, j) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<4x3x2xf32, strided<[1, 4, 12]>>
  return %1 : memref<4x3x2xf32, strided<[1, 4, 12]>>
}

// CHECK-LABEL: func.func @size_of_reshaped(%arg0: memref<*xf32>, %arg1: memref<?xindex>, %arg2: index) -> index {
// CHECK-NEXT:   %0 = memref.load %arg1[%arg2] : memref<?xindex>
// CHECK-NEXT:   return %0 : index
func.func @size_of_reshaped(%m: memref<*xf32>, %sizes: memref<?xindex>, %i: index) -> index {
  %0 = memref.reshape %m(%sizes) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  %1 = memref.dim %0, %i : memref<*xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @view_of_cast(%arg0: memref<64xi8>, %arg1: index) -> memref<4xf32> {
// CHECK-NEXT:   %view = memref.view %arg0[%arg1][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT:   return %view : memref<4xf32>
func.func @view_of_cast(%bytes: memref<64xi8>, %offset: index) -> memref<4xf32> {
  %0 = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %1 = memref.view %0[%offset][] : memref<?xi8> to memref<4xf32>
  return %1 : memref<4xf32>
}
