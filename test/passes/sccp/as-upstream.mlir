// RUN: kopt %s --allow-unregistered-dialect --sccp | FileCheck %s

// The order of constants. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @each_constant_goes_first(%arg0: i1) -> (i32, i32) {
// CHECK-NEXT:   %c6_i32 = arith.constant 6 : i32
// CHECK-NEXT:   %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT:   %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT:   %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1(%c3_i32 : i32), ^bb1(%c3_i32 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT:   return %c6_i32, %c1_i32 : i32, i32
func.func @each_constant_goes_first(%arg0: i1) -> (i32, i32) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c9_i32 = arith.constant 9 : i32
  %0 = arith.addi %c1_i32, %c2_i32 : i32
  cf.cond_br %arg0, ^bb1(%0 : i32), ^bb1(%0 : i32)
^bb1(%1: i32):
  %2 = arith.muli %1, %c2_i32 : i32
  return %2, %c1_i32 : i32, i32
}

// CHECK-LABEL: func.func @regions_come_last(%arg0: i32, %arg1: i1) -> i32 {
// CHECK-NEXT:   %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:   %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT:   %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   %0 = scf.if %arg1 -> (i32) {
// CHECK-NEXT:     %2 = "t.a"(%c2_i32) : (i32) -> i32
// CHECK-NEXT:     scf.yield %2 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %2 = "t.a"(%c3_i32, %c1_i32) : (i32, i32) -> i32
// CHECK-NEXT:     scf.yield %2 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   %1 = arith.addi %0, %c4_i32 : i32
// CHECK-NEXT:   return %1 : i32
func.func @regions_come_last(%arg0: i32, %arg1: i1) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.if %arg1 -> (i32) {
    %c2_i32 = arith.constant 2 : i32
    %2 = "t.a"(%c2_i32) : (i32) -> i32
    scf.yield %2 : i32
  } else {
    %c3_i32 = arith.constant 3 : i32
    %2 = "t.a"(%c3_i32, %c1_i32) : (i32, i32) -> i32
    scf.yield %2 : i32
  }
  %c4_i32 = arith.constant 4 : i32
  %1 = arith.addi %0, %c4_i32 : i32
  return %1 : i32
}
