// RUN: kopt %s --hide-wide-products | FileCheck %s

// CHECK-LABEL: func.func @in_two_steps
// CHECK:         %[[FIRST:.*]] = arith.shli %arg0
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[FIRST]], %
// CHECK:         arith.muli %{{.*}}, %[[HIDDEN]]
func.func @in_two_steps(%x: i64) -> i64 {
  %amount = arith.constant 30 : i64
  %two = arith.constant 2 : i64
  %first = arith.shli %x, %amount : i64
  %second = arith.muli %two, %first : i64
  return %second : i64
}

// CHECK-LABEL: func.func @unknown_amount
// CHECK:         %[[HIDDEN:.*]] = arith.xori %arg0, %
// CHECK:         arith.shli %[[HIDDEN]], %arg1
func.func @unknown_amount(%x: i64, %amount: i64) -> i64 {
  %shifted = arith.shli %x, %amount : i64
  return %shifted : i64
}

// CHECK-LABEL: func.func @another_factor
// CHECK-NOT:     arith.xori
func.func @another_factor(%x: i64) -> i64 {
  %amount = arith.constant 30 : i64
  %shifted = arith.shli %x, %amount : i64
  return %shifted : i64
}
