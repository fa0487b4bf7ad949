// RUN: dual-opt %s --inline --canonicalize --verify-roundtrip --split-input-file --verify-diagnostics | FileCheck %s

func.func private @square(%x: !dual.number) -> !dual.number {
  %y = dual.mul %x, %x
  return %y : !dual.number
}

// CHECK-LABEL: func.func @square_of_a_constant
// CHECK-NEXT:    dual.constant 9.000000e+00 : f32 slope 6.000000e+00 : f32
// CHECK-NEXT:    return
func.func @square_of_a_constant() -> !dual.number {
  %three = dual.constant 3.0 : f32 slope 1.0 : f32
  %nine = call @square(%three) : (!dual.number) -> !dual.number
  return %nine : !dual.number
}

// CHECK-LABEL: func.func @split_undoes_make
// CHECK-NEXT:    return %arg1
func.func @split_undoes_make(%x: f32, %dx: f32) -> f32 {
  %number = dual.make %x slope %dx
  %value, %slope = dual.split %number
  return %slope : f32
}

// CHECK-LABEL: func.func @square_of_an_unknown_stays
// CHECK-NEXT:    dual.mul %arg0, %arg0
func.func @square_of_an_unknown_stays(%x: !dual.number) -> !dual.number {
  %y = call @square(%x) : (!dual.number) -> !dual.number
  return %y : !dual.number
}

// -----

// expected-error @below {{a dual number's parts are f32}}
%wrong = dual.constant 3 : i32 slope 1.0 : f32
