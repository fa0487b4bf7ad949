// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-f16},legalize-floats)' | FileCheck %s

// CHECK-LABEL: func.func @sum_is_rounded_from_f32(%arg0: i16) -> i16
// CHECK:         %[[ONE:.*]] = arith.constant 15360 : i16
// CHECK:         call @kopt_math_to_f32_f16(%[[ONE]])
// CHECK:         %[[SUM:.*]] = arith.addf %{{.*}} : f32
// CHECK:         call @kopt_math_from_f32_f16(%[[SUM]])
func.func @sum_is_rounded_from_f32(%x: f16) -> f16 {
  %one = arith.constant 1.0 : f16
  %r = arith.addf %x, %one : f16
  return %r : f16
}

// CHECK-LABEL: func.func @f64_is_rounded_once
// CHECK-NEXT:    call @kopt_math_from_f64_f16(
func.func @f64_is_rounded_once(%x: f64) -> f16 {
  %r = arith.truncf %x : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @moves_and_signs_keep_the_bits
// CHECK-NOT:     call
// CHECK:         mem.load {{.*}} -> vector<2xi16>
// CHECK:         arith.xori
func.func @moves_and_signs_keep_the_bits(%p: !mem.ptr<global>) -> f16 {
  %pair = mem.load %p align 4 : !mem.ptr<global> -> vector<2xf16>
  %x = vector.extract %pair[1] : f16 from vector<2xf16>
  %r = arith.negf %x : f16
  return %r : f16
}

// CHECK-LABEL: func.func @a_type_that_the_target_has_stays
// CHECK-NEXT:    arith.mulf %arg0, %arg0 : bf16
func.func @a_type_that_the_target_has_stays(%x: bf16) -> bf16 {
  %r = arith.mulf %x, %x : bf16
  return %r : bf16
}
