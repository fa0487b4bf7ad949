// RUN: kopt %s --allow-unregistered-dialect --inline | FileCheck %s

// The order of constants. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @constants_of_the_callee_go_first(%arg0: i32) -> i32 {
// CHECK-NEXT:   %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT:   %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:   %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT:   %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT:   %0 = arith.ori %arg0, %c7_i32 : i32
// CHECK-NEXT:   %1 = arith.muli %0, %c2_i32 : i32
// CHECK-NEXT:   %2 = arith.xori %1, %c5_i32 : i32
// CHECK-NEXT:   %3 = arith.andi %2, %c9_i32 : i32
// CHECK-NEXT:   return %3 : i32
func.func private @callee(%arg0: i32) -> i32 {
  %c2_i32 = arith.constant 2 : i32
  %c5_i32 = arith.constant 5 : i32
  %0 = arith.muli %arg0, %c2_i32 : i32
  %1 = arith.xori %0, %c5_i32 : i32
  return %1 : i32
}
func.func @constants_of_the_callee_go_first(%arg0: i32) -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %0 = arith.ori %arg0, %c7_i32 : i32
  %1 = call @callee(%0) : (i32) -> i32
  %c9_i32 = arith.constant 9 : i32
  %2 = arith.andi %1, %c9_i32 : i32
  return %2 : i32
}
