// RUN: kopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// Patterns of masks, transfers and slices. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @full_mask(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xf32>) -> vector<4xf32> {
// CHECK-NEXT:   %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<4xf32>
// CHECK-NEXT:   return %0 : vector<4xf32>
func.func @full_mask(%m: memref<?xf32>, %i: index, %other: vector<4xf32>) -> vector<4xf32> {
  %c9 = arith.constant 9 : index
  %mask = vector.create_mask %c9 : vector<4xi1>
  %0 = vector.maskedload %m[%i], %mask, %other : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: func.func @known_in_bounds(%arg0: memref<8x6xf32>, %arg1: f32) -> vector<4x4xf32> {
// CHECK-NEXT:   %c4 = arith.constant 4 : index
// CHECK-NEXT:   %0 = vector.transfer_read %arg0[%c4, %c4], %arg1 {in_bounds = [true, false]} : memref<8x6xf32>, vector<4x4xf32>
// CHECK-NEXT:   return %0 : vector<4x4xf32>
func.func @known_in_bounds(%m: memref<8x6xf32>, %pad: f32) -> vector<4x4xf32> {
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_read %m[%c4, %c4], %pad : memref<8x6xf32>, vector<4x4xf32>
  return %0 : vector<4x4xf32>
}

// CHECK-LABEL: func.func @slice_of_slice(%arg0: vector<4xf32>, %arg1: vector<8xf32>) -> vector<2xf32> {
// CHECK-NEXT:   %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// CHECK-NEXT:   return %0 : vector<2xf32>
func.func @slice_of_slice(%part: vector<4xf32>, %v: vector<8xf32>) -> vector<2xf32> {
  %0 = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]} : vector<4xf32> into vector<8xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// CHECK-LABEL: func.func @straddling_slice_stays(%arg0: vector<4xf32>, %arg1: vector<8xf32>) -> vector<2xf32> {
// CHECK-NEXT:   %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [2], strides = [1]} : vector<4xf32> into vector<8xf32>
// CHECK-NEXT:   %1 = vector.extract_strided_slice %0 {offsets = [5], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
// CHECK-NEXT:   return %1 : vector<2xf32>
func.func @straddling_slice_stays(%part: vector<4xf32>, %v: vector<8xf32>) -> vector<2xf32> {
  %0 = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]} : vector<4xf32> into vector<8xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [5], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}
