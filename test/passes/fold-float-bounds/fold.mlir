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

// CHECK-LABEL: func.func @a_norm_needs_no_domain_check
// CHECK-NOT:     cf.assert
// CHECK:         return
func.func @a_norm_needs_no_domain_check(%x: f32, %y: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %xx = arith.mulf %x, %x : f32
  %yy = arith.mulf %y, %y : f32
  %square = arith.addf %xx, %yy : f32
  %is_in_domain = arith.cmpf uge, %square, %zero : f32
  cf.assert %is_in_domain, "domain"
  %norm = math.sqrt %square : f32
  return %norm : f32
}

// CHECK-LABEL: func.func @a_square_may_be_nan
// CHECK:         arith.cmpf oge
func.func @a_square_may_be_nan(%x: f32) -> i1 {
  %zero = arith.constant 0.0 : f32
  %square = arith.mulf %x, %x : f32
  %is_number = arith.cmpf oge, %square, %zero : f32
  return %is_number : i1
}
