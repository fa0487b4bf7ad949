// RUN: kopt %s --hide-half-roundings | FileCheck %s

// CHECK-LABEL: func.func @half
// CHECK:         %[[BITS:.*]] = arith.bitcast %{{.*}} : f16 to i16
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[BITS]], %
// CHECK:         %[[HALF:.*]] = arith.bitcast %[[HIDDEN]] : i16 to f16
// CHECK:         arith.extf %[[HALF]]
func.func @half(%x: f32) -> f32 {
  %rounded = arith.truncf %x : f32 to f16
  %back = arith.extf %rounded : f16 to f32
  return %back : f32
}

// CHECK-LABEL: func.func @single
// CHECK-NOT:     arith.xori
func.func @single(%x: f64) -> f64 {
  %rounded = arith.truncf %x : f64 to f32
  %back = arith.extf %rounded : f32 to f64
  return %back : f64
}
