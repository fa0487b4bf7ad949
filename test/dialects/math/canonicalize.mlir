// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constants_fold
// CHECK-DAG: arith.constant 1.41421354 : f32
// CHECK-DAG: arith.constant 29 : i32
// CHECK-DAG: arith.constant 3125 : i32
// CHECK-NOT: math.
func.func @constants_fold() -> (f32, i32, i32) {
  %two = arith.constant 2.0 : f32
  %five = arith.constant 5 : i32
  %0 = math.sqrt %two : f32
  %1 = math.ctlz %five : i32
  %2 = math.ipowi %five, %five : i32
  return %0, %1, %2 : f32, i32, i32
}

// CHECK-LABEL: func.func @nan_is_left_to_the_device
// CHECK: math.log
func.func @nan_is_left_to_the_device() -> f32 {
  %c = arith.constant -1.0 : f32
  %0 = math.log %c : f32
  return %0 : f32
}

// CHECK-LABEL: func.func @acosh_below_one_is_no_number
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0.000000e+00 : f32
// CHECK-DAG: %[[NAN:.*]] = math.acosh
// CHECK: return %[[NAN]], %[[ZERO]]
func.func @acosh_below_one_is_no_number() -> (f32, f32) {
  %low = arith.constant -65504.0 : f32
  %one = arith.constant 1.0 : f32
  %0 = math.acosh %low : f32
  %1 = math.acosh %one : f32
  return %0, %1 : f32, f32
}
