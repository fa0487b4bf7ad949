// RUN: kopt %s --pack-halves --canonicalize | FileCheck %s
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX

// CHECK-LABEL: func.func @word
// CHECK: arith.truncf {{.*}} : vector<2xf32> to vector<2xf16>
// CHECK: vector.bitcast
// PTX-LABEL: .entry word
// PTX: cvt.rn.f16x2.f32
func.func @word(%out: !mem.ptr<global>, %x: f32, %y: f32) attributes {gpu.kernel} {
  %sixteen = arith.constant 16 : i32
  %0 = arith.truncf %x : f32 to f16
  %1 = arith.truncf %y : f32 to f16
  %2 = arith.bitcast %0 : f16 to i16
  %3 = arith.bitcast %1 : f16 to i16
  %low = arith.extui %2 : i16 to i32
  %4 = arith.extui %3 : i16 to i32
  %high = arith.shli %4, %sixteen : i32
  %word = arith.ori %low, %high : i32
  mem.store %word, %out align 4 : i32, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @lanes
// CHECK: arith.mulf {{.*}} : vector<2xf16>
// CHECK: arith.addf {{.*}} : vector<2xf16>
// PTX-LABEL: .entry lanes
// PTX: mul.rn.f16x2
// PTX: add.rn.f16x2
func.func @lanes(%out: !mem.ptr<global>, %x: f16, %y: f16) attributes {gpu.kernel} {
  %0 = arith.mulf %x, %x : f16
  %1 = arith.mulf %y, %y : f16
  %2 = arith.addf %0, %y : f16
  %3 = arith.addf %1, %x : f16
  %pair = vector.from_elements %2, %3 : vector<2xf16>
  mem.store %pair, %out align 4 : vector<2xf16>, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @unlike
// CHECK: arith.mulf {{.*}} : f16
// CHECK: arith.addf {{.*}} : f16
func.func @unlike(%out: !mem.ptr<global>, %x: f16, %y: f16) attributes {gpu.kernel} {
  %0 = arith.mulf %x, %y : f16
  %1 = arith.addf %x, %y : f16
  %pair = vector.from_elements %0, %1 : vector<2xf16>
  mem.store %pair, %out align 4 : vector<2xf16>, !mem.ptr<global>
  return
}
