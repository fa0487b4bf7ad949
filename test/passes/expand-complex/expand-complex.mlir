// RUN: kopt %s --expand-complex | FileCheck %s

// CHECK-LABEL: func.func @sum
// CHECK:         %[[RE:.*]] = arith.addf %arg0, %{{.*}} : f32
// CHECK-NEXT:    %[[IM:.*]] = arith.addf %arg1, %{{.*}} : f32
// CHECK-NEXT:    complex.create %[[RE]], %[[IM]]
func.func @sum(%x: f32, %y: f32, %w: complex<f32>) -> complex<f32> {
  %z = complex.create %x, %y : complex<f32>
  %0 = complex.add %z, %w : complex<f32>
  return %0 : complex<f32>
}

// Only the flags that leave the formulas right reach them.
// CHECK-LABEL: func.func @narrow_product
// CHECK:         arith.extf {{.*}} : f16 to f32
// CHECK:         arith.mulf {{.*}} fastmath<arcp,contract,afn> : f32
// CHECK:         arith.truncf {{.*}} : f32 to f16
func.func @narrow_product(%z: complex<f16>) -> complex<f16> {
  %0 = complex.mul %z, %z fastmath<fast> : complex<f16>
  return %0 : complex<f16>
}

// CHECK-LABEL: func.func @parts_stay
// CHECK-NEXT:    complex.re
// CHECK-NEXT:    return
func.func @parts_stay(%z: complex<f32>) -> f32 {
  %0 = complex.re %z : complex<f32>
  return %0 : f32
}
