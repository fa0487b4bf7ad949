// RUN: kopt %s --canonicalize | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @parts(%arg0: f32, %arg1: f32) -> f32 {
// CHECK-NEXT:   return %arg1 : f32
func.func @parts(%x: f32, %y: f32) -> f32 {
  %z = complex.create %x, %y : complex<f32>
  %0 = complex.im %z : complex<f32>
  return %0 : f32
}

// CHECK-LABEL: func.func @twice(%arg0: complex<f64>) -> complex<f64> {
// CHECK-NEXT:   return %arg0 : complex<f64>
func.func @twice(%z: complex<f64>) -> complex<f64> {
  %0 = complex.conj %z : complex<f64>
  %1 = complex.conj %0 : complex<f64>
  return %1 : complex<f64>
}

// CHECK-LABEL: func.func @swapped_parts_stay(%arg0: complex<f32>) -> complex<f32> {
// CHECK-NEXT:   %0 = complex.re %arg0 : complex<f32>
// CHECK-NEXT:   %1 = complex.im %arg0 : complex<f32>
// CHECK-NEXT:   %2 = complex.create %1, %0 : complex<f32>
// CHECK-NEXT:   return %2 : complex<f32>
func.func @swapped_parts_stay(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %0 = complex.create %im, %re : complex<f32>
  return %0 : complex<f32>
}
