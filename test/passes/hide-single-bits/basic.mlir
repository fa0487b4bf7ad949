// RUN: kopt %s --hide-single-bits | FileCheck %s

// CHECK-LABEL: func.func @parity
// CHECK:         %[[BIT:.*]] = arith.andi
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[BIT]], %
// CHECK:         arith.muli %[[HIDDEN]], %arg1
func.func @parity(%x: i64, %y: i64) -> i64 {
  %one = arith.constant 1 : i64
  %bit = arith.andi %x, %one : i64
  %product = arith.muli %bit, %y : i64
  return %product : i64
}

// CHECK-LABEL: func.func @truth_value
// CHECK:         %[[WORD:.*]] = arith.trunci %arg0 : i64 to i32
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[WORD]], %
// CHECK:         arith.trunci %[[HIDDEN]] : i32 to i1
func.func @truth_value(%x: i64) -> i1 {
  %bit = arith.trunci %x : i64 to i1
  return %bit : i1
}

// CHECK-LABEL: func.func @more_bits_or_a_narrow_integer
// CHECK-NOT:     arith.xori
func.func @more_bits_or_a_narrow_integer(%x: i64, %y: i32) -> (i64, i32) {
  %three = arith.constant 3 : i64
  %one = arith.constant 1 : i32
  %bits = arith.andi %x, %three : i64
  %bit = arith.andi %y, %one : i32
  return %bits, %bit : i64, i32
}
