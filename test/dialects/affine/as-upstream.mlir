// RUN: kopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @maps_compose(%arg0: memref<?xf32>, %arg1: index) -> f32 {
// CHECK-NEXT:   %0 = affine.load %arg0[symbol(%arg1) * 2] : memref<?xf32>
// CHECK-NEXT:   return %0 : f32
func.func @maps_compose(%m: memref<?xf32>, %i: index) -> f32 {
  %c3 = arith.constant 3 : index
  %0 = affine.apply affine_map<()[i, k] -> (i * 8 + k)>()[%i, %c3]
  %1 = affine.apply affine_map<()[j] -> (j floordiv 4)>()[%0]
  %2 = affine.load %m[symbol(%1)] : memref<?xf32>
  return %2 : f32
}

// CHECK-LABEL: func.func @constant_extremum() -> index {
// CHECK-NEXT:   %c7 = arith.constant 7 : index
// CHECK-NEXT:   return %c7 : index
func.func @constant_extremum() -> index {
  %c5 = arith.constant 5 : index
  %0 = affine.min affine_map<()[n] -> (n * 2, 7)>()[%c5]
  return %0 : index
}

// CHECK-LABEL: func.func @no_iteration(%arg0: f32) -> f32 {
// CHECK-NEXT:   return %arg0 : f32
func.func @no_iteration(%x: f32) -> f32 {
  %0 = affine.for %i = 4 to 4 iter_args(%partial = %x) -> f32 {
    %1 = arith.addf %partial, %partial : f32
    affine.yield %1 : f32
  }
  return %0 : f32
}

// CHECK-LABEL: func.func @digits_rejoined(%arg0: index) -> index {
// CHECK-NEXT:   return %arg0 : index
func.func @digits_rejoined(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (4, 8) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (4, 8) : index
  return %1 : index
}

// CHECK-LABEL: func.func @other_basis_stays(%arg0: index) -> index {
// CHECK-NEXT:   %0:2 = affine.delinearize_index %arg0 into (4, 8) : index, index
// CHECK-NEXT:   %1 = affine.linearize_index [%0#0, %0#1] by (4, 16) : index
// CHECK-NEXT:   return %1 : index
func.func @other_basis_stays(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (4, 8) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (4, 16) : index
  return %1 : index
}
