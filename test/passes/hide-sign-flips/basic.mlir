// RUN: kopt %s --hide-sign-flips | FileCheck %s

// CHECK-LABEL: func.func @negate
// CHECK:         %[[SIGN:.*]] = arith.addi %c-2147483648_i32, %
// CHECK:         arith.xori %{{.*}}, %[[SIGN]]
func.func @negate(%x: f32) -> i32 {
  %sign = arith.constant 0x80000000 : i32
  %bits = arith.bitcast %x : f32 to i32
  %flipped = arith.xori %bits, %sign : i32
  return %flipped : i32
}

// CHECK-LABEL: func.func @no_float
// CHECK-NOT:     arith.addi
func.func @no_float(%bits: i32) -> i32 {
  %sign = arith.constant 0x80000000 : i32
  %flipped = arith.xori %bits, %sign : i32
  return %flipped : i32
}
