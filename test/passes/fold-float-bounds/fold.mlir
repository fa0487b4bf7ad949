// RUN: kopt %s --fold-float-bounds | FileCheck %s

// CHECK-LABEL: func.func @only_a_square_is_never_negative
// CHECK:         %[[NEVER:.*]] = arith.constant false
// CHECK:         %[[MAYBE:.*]] = arith.cmpf olt
// CHECK:         return %[[NEVER]], %[[MAYBE]]
func.func @only_a_square_is_never_negative(%x: f32, %y: f32) -> (i1, i1) {
  %softening = arith.constant 0.01 : f32
  %tiny = arith.constant 1.0e-30 : f32
  %square = arith.mulf %x, %x : f32
  %soft = arith.addf %square, %softening : f32
  %never = arith.cmpf olt, %soft, %tiny : f32
  %product = arith.mulf %x, %y : f32
  %any = arith.addf %product, %softening : f32
  %maybe = arith.cmpf olt, %any, %tiny : f32
  return %never, %maybe : i1, i1
}
