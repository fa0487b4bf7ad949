// RUN: kopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// Patterns that follow lanes. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @chain_of_extractions(%arg0: vector<2x3x4xf32>) -> f32 {
// CHECK-NEXT:   %0 = vector.extract %arg0[1, 2, 3] : f32 from vector<2x3x4xf32>
// CHECK-NEXT:   return %0 : f32
func.func @chain_of_extractions(%arg0: vector<2x3x4xf32>) -> f32 {
  %0 = vector.extract %arg0[1] : vector<3x4xf32> from vector<2x3x4xf32>
  %1 = vector.extract %0[2] : vector<4xf32> from vector<3x4xf32>
  %2 = vector.extract %1[3] : f32 from vector<4xf32>
  return %2 : f32
}

// CHECK-LABEL: func.func @extraction_past_an_insertion(%arg0: vector<4xf32>, %arg1: f32) -> (f32, f32) {
// CHECK-NEXT:   %0 = vector.extract %arg0[2] : f32 from vector<4xf32>
// CHECK-NEXT:   return %0, %arg1 : f32, f32
func.func @extraction_past_an_insertion(%arg0: vector<4xf32>, %arg1: f32) -> (f32, f32) {
  %0 = vector.insert %arg1, %arg0 [1] : f32 into vector<4xf32>
  %1 = vector.extract %0[2] : f32 from vector<4xf32>
  %2 = vector.extract %0[1] : f32 from vector<4xf32>
  return %1, %2 : f32, f32
}

// CHECK-LABEL: func.func @parts_of_a_broadcast(%arg0: vector<4xf32>, %arg1: f32) -> (f32, vector<4xf32>, vector<4xf32>, vector<2x4xf32>) {
// CHECK-NEXT:   %0 = vector.extract %arg0[3] : f32 from vector<4xf32>
// CHECK-NEXT:   %1 = vector.broadcast %arg1 : f32 to vector<4xf32>
// CHECK-NEXT:   %2 = vector.broadcast %arg0 : vector<4xf32> to vector<2x4xf32>
// CHECK-NEXT:   return %0, %arg0, %1, %2 : f32, vector<4xf32>, vector<4xf32>, vector<2x4xf32>
func.func @parts_of_a_broadcast(%arg0: vector<4xf32>, %arg1: f32) -> (f32, vector<4xf32>, vector<4xf32>, vector<2x4xf32>) {
  %0 = vector.broadcast %arg0 : vector<4xf32> to vector<3x2x4xf32>
  %1 = vector.extract %0[2, 1, 3] : f32 from vector<3x2x4xf32>
  %2 = vector.extract %0[1, 1] : vector<4xf32> from vector<3x2x4xf32>
  %3 = vector.broadcast %arg1 : f32 to vector<2x4xf32>
  %4 = vector.extract %3[1] : vector<4xf32> from vector<2x4xf32>
  %5 = vector.extract %0[1] : vector<2x4xf32> from vector<3x2x4xf32>
  return %1, %2, %4, %5 : f32, vector<4xf32>, vector<4xf32>, vector<2x4xf32>
}

// CHECK-LABEL: func.func @lane_of_a_shuffle(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> f32 {
// CHECK-NEXT:   %0 = vector.extract %arg1[1] : f32 from vector<4xf32>
// CHECK-NEXT:   return %0 : f32
func.func @lane_of_a_shuffle(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> f32 {
  %0 = vector.shuffle %arg0, %arg1 [0, 5, 2] : vector<4xf32>, vector<4xf32>
  %1 = vector.extract %0[1] : f32 from vector<3xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @shape_casts(%arg0: vector<8xf32>) -> (f32, vector<4x2xf32>) {
// CHECK-NEXT:   %0 = vector.extract %arg0[6] : f32 from vector<8xf32>
// CHECK-NEXT:   %1 = vector.shape_cast %arg0 : vector<8xf32> to vector<4x2xf32>
// CHECK-NEXT:   return %0, %1 : f32, vector<4x2xf32>
func.func @shape_casts(%arg0: vector<8xf32>) -> (f32, vector<4x2xf32>) {
  %0 = vector.shape_cast %arg0 : vector<8xf32> to vector<2x4xf32>
  %1 = vector.extract %0[1, 2] : f32 from vector<2x4xf32>
  %2 = vector.shape_cast %0 : vector<2x4xf32> to vector<4x2xf32>
  return %1, %2 : f32, vector<4x2xf32>
}

// CHECK-LABEL: func.func @every_lane_inserted(%arg0: f32, %arg1: f32) -> vector<2xf32> {
// CHECK-NEXT:   %0 = vector.from_elements %arg0, %arg1 : vector<2xf32>
// CHECK-NEXT:   return %0 : vector<2xf32>
func.func @every_lane_inserted(%arg0: f32, %arg1: f32) -> vector<2xf32> {
  %0 = ub.poison : vector<2xf32>
  %1 = vector.insert %arg0, %0 [0] : f32 into vector<2xf32>
  %2 = vector.insert %arg1, %1 [1] : f32 into vector<2xf32>
  return %2 : vector<2xf32>
}

// CHECK-LABEL: func.func @overwritten_lane(%arg0: f32, %arg1: f32, %arg2: vector<4xf32>) -> vector<4xf32> {
// CHECK-NEXT:   %0 = vector.insert %arg1, %arg2 [0] : f32 into vector<4xf32>
// CHECK-NEXT:   return %0 : vector<4xf32>
func.func @overwritten_lane(%arg0: f32, %arg1: f32, %arg2: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.insert %arg0, %arg2 [0] : f32 into vector<4xf32>
  %1 = vector.insert %arg1, %0 [0] : f32 into vector<4xf32>
  return %1 : vector<4xf32>
}

// CHECK-LABEL: func.func @moves_of_one_scalar(%arg0: f32) -> (vector<4xf32>, vector<2x2xf32>, vector<3xf32>, vector<2x4xf32>) {
// CHECK-NEXT:   %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
// CHECK-NEXT:   %1 = vector.insert %arg0, %0 [0] : f32 into vector<4xf32>
// CHECK-NEXT:   %2 = vector.broadcast %arg0 : f32 to vector<2x2xf32>
// CHECK-NEXT:   %3 = vector.broadcast %arg0 : f32 to vector<3xf32>
// CHECK-NEXT:   %4 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
// CHECK-NEXT:   return %1, %2, %3, %4 : vector<4xf32>, vector<2x2xf32>, vector<3xf32>, vector<2x4xf32>
func.func @moves_of_one_scalar(%arg0: f32) -> (vector<4xf32>, vector<2x2xf32>, vector<3xf32>, vector<2x4xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
  %1 = vector.insert %arg0, %0 [0] : f32 into vector<4xf32>
  %2 = vector.shape_cast %0 : vector<4xf32> to vector<2x2xf32>
  %3 = vector.shuffle %0, %0 [0, 5, 2] : vector<4xf32>, vector<4xf32>
  %4 = vector.broadcast %arg0 : f32 to vector<4x2xf32>
  %5 = vector.transpose %4, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  return %1, %2, %3, %5 : vector<4xf32>, vector<2x2xf32>, vector<3xf32>, vector<2x4xf32>
}

// CHECK-LABEL: func.func @transpositions(%arg0: vector<2x3x4xf32>) -> (vector<2x3x4xf32>, vector<4x2x3xf32>, vector<2x4xf32>) {
// CHECK-NEXT:   %cst = arith.constant dense<1.000000e+00> : vector<2x4xf32>
// CHECK-NEXT:   %0 = vector.transpose %arg0, [2, 0, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>
// CHECK-NEXT:   return %arg0, %0, %cst : vector<2x3x4xf32>, vector<4x2x3xf32>, vector<2x4xf32>
func.func @transpositions(%arg0: vector<2x3x4xf32>) -> (vector<2x3x4xf32>, vector<4x2x3xf32>, vector<2x4xf32>) {
  %0 = vector.transpose %arg0, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x2x4xf32> to vector<2x3x4xf32>
  %2 = vector.transpose %0, [2, 1, 0] : vector<3x2x4xf32> to vector<4x2x3xf32>
  %cst = arith.constant dense<1.000000e+00> : vector<4x2xf32>
  %3 = vector.transpose %cst, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  return %1, %2, %3 : vector<2x3x4xf32>, vector<4x2x3xf32>, vector<2x4xf32>
}

// CHECK-LABEL: func.func @reduction_of_one_lane(%arg0: vector<1xf32>, %arg1: f32) -> (f32, f32) {
// CHECK-NEXT:   %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
// CHECK-NEXT:   %1 = vector.extract %arg0[0] : f32 from vector<1xf32>
// CHECK-NEXT:   %2 = arith.mulf %1, %arg1 : f32
// CHECK-NEXT:   return %0, %2 : f32, f32
func.func @reduction_of_one_lane(%arg0: vector<1xf32>, %arg1: f32) -> (f32, f32) {
  %0 = vector.reduction <add>, %arg0 : vector<1xf32> into f32
  %1 = vector.reduction <mul>, %arg0, %arg1 : vector<1xf32> into f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: func.func @poison_lanes(%arg0: vector<4xf32>, %arg1: f32) -> (f32, f32, vector<4xf32>, vector<4xf32>) {
// CHECK-NEXT:   %0 = ub.poison : f32
// CHECK-NEXT:   %1 = ub.poison : vector<4xf32>
// CHECK-NEXT:   return %0, %0, %1, %1 : f32, f32, vector<4xf32>, vector<4xf32>
func.func @poison_lanes(%arg0: vector<4xf32>, %arg1: f32) -> (f32, f32, vector<4xf32>, vector<4xf32>) {
  %0 = ub.poison : vector<4xf32>
  %1 = vector.extract %0[1] : f32 from vector<4xf32>
  %2 = vector.extract %arg0[-1] : f32 from vector<4xf32>
  %3 = vector.insert %arg1, %arg0 [-1] : f32 into vector<4xf32>
  %4 = ub.poison : f32
  %5 = vector.broadcast %4 : f32 to vector<4xf32>
  return %1, %2, %3, %5 : f32, f32, vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: func.func @bit_casts(%arg0: vector<4xi32>) -> (vector<16xi8>, vector<2xf32>, vector<4xindex>) {
// CHECK-NEXT:   %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
// CHECK-NEXT:   %0 = vector.bitcast %arg0 : vector<4xi32> to vector<16xi8>
// CHECK-NEXT:   %1 = vector.step : vector<4xindex>
// CHECK-NEXT:   return %0, %cst, %1 : vector<16xi8>, vector<2xf32>, vector<4xindex>
func.func @bit_casts(%arg0: vector<4xi32>) -> (vector<16xi8>, vector<2xf32>, vector<4xindex>) {
  %0 = vector.bitcast %arg0 : vector<4xi32> to vector<2xi64>
  %1 = vector.bitcast %0 : vector<2xi64> to vector<16xi8>
  %cst = arith.constant dense<0.000000e+00> : vector<4xf16>
  %2 = vector.bitcast %cst : vector<4xf16> to vector<2xf32>
  %3 = vector.step : vector<4xindex>
  return %1, %2, %3 : vector<16xi8>, vector<2xf32>, vector<4xindex>
}

// Upstream folds the cast only after version 22.
// CHECK-LABEL: func.func @part_of_elements(%arg0: f32, %arg1: f32) -> (vector<2xf32>, vector<4xf32>) {
// CHECK-NEXT:   %0 = vector.from_elements %arg1, %arg0 : vector<2xf32>
// CHECK-NEXT:   %1 = vector.from_elements %arg0, %arg1, %arg1, %arg0 : vector<4xf32>
// CHECK-NEXT:   return %0, %1 : vector<2xf32>, vector<4xf32>
func.func @part_of_elements(%arg0: f32, %arg1: f32) -> (vector<2xf32>, vector<4xf32>) {
  %0 = vector.from_elements %arg0, %arg1, %arg1, %arg0 : vector<2x2xf32>
  %1 = vector.extract %0[1] : vector<2xf32> from vector<2x2xf32>
  %2 = vector.shape_cast %0 : vector<2x2xf32> to vector<4xf32>
  return %1, %2 : vector<2xf32>, vector<4xf32>
}
