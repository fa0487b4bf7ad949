// RUN: kopt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func.func @constants_are_named
// CHECK: %c-5_i8 = arith.constant -5 : i8
// CHECK: %c3 = arith.constant 3 : index
// CHECK: %true = arith.constant true
// CHECK: %cst = arith.constant 1.000000e+00 : f32
func.func @constants_are_named() {
  %0 = arith.constant 251 : i8
  %1 = arith.constant 3 : index
  %2 = arith.constant true
  %3 = arith.constant 1.0 : f32
  return
}

// CHECK-LABEL: func.func @flags_and_masks
// CHECK: arith.select %arg0, %arg1, %arg1 : vector<4xi1>, vector<4xf32>
// CHECK: arith.addf %arg1, %arg1 fastmath<nnan,nsz> : vector<4xf32>
// CHECK: %low, %high = arith.mului_extended %arg2, %arg2 : i32
// CHECK: arith.addi %arg2, %arg2 overflow<nsw, nuw> : i32
func.func @flags_and_masks(%mask: vector<4xi1>, %v: vector<4xf32>, %i: i32) {
  %0 = arith.select %mask, %v, %v : vector<4xi1>, vector<4xf32>
  %1 = arith.addf %v, %v fastmath<nsz, nnan> : vector<4xf32>
  %2:2 = arith.mului_extended %i, %i : i32
  %3 = arith.addi %i, %i overflow<nsw, nuw> : i32
  return
}
