// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},scalarize-vectors)' | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-vector-memory},scalarize-vectors)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,NARROW

// CHECK-LABEL: func.func @arithmetic_keeps_its_flags(%arg0: f32, %arg1: f32, %arg2: f32) -> (f32, f32)
// CHECK-NEXT:    arith.mulf %arg0, %arg2 fastmath<contract> : f32
// CHECK-NEXT:    arith.mulf %arg1, %arg2 fastmath<contract> : f32
func.func @arithmetic_keeps_its_flags(%v: vector<2xf32>, %x: f32) -> vector<2xf32> {
  %all = vector.broadcast %x : f32 to vector<2xf32>
  %r = arith.mulf %v, %all fastmath<contract> : vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: func.func @accesses_are_as_wide_as_their_alignment
// WIDE:          mem.load %arg0 align 16 {{.*}} -> vector<4xf32>
// WIDE:          mem.load %{{.*}} align 16 {{.*}} -> vector<2xf32>
// WIDE-COUNT-3:  mem.store %{{.*}} align 8 : vector<2xf32>
// NARROW-COUNT-6: mem.load {{.*}} -> f32
// NARROW-COUNT-6: mem.store {{.*}} : f32
func.func @accesses_are_as_wide_as_their_alignment(%from: !mem.ptr<global>, %to: !mem.ptr<global>) {
  %v = mem.load %from align 16 : !mem.ptr<global> -> vector<6xf32>
  mem.store %v, %to align 8 : vector<6xf32>, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @run_time_position
// CHECK-COUNT-2: arith.select
// CHECK-NEXT:    return
func.func @run_time_position(%v: vector<3xi32>, %at: index) -> i32 {
  %r = vector.extract %v[%at] : i32 from vector<3xi32>
  return %r : i32
}

// CHECK-LABEL: func.func @kernel_parameter
// CHECK-SAME:    %arg1: i16 {launch.from = #launch.from<bytes, param = 0, at = 2>}
func.func @kernel_parameter(%v: vector<2xi16>) attributes {gpu.kernel} {
  return
}

// CHECK-LABEL: func.func @intrinsic_keeps_its_vectors
// CHECK-NEXT:    vector.from_elements %arg0, %arg1
// CHECK-NEXT:    target.intrinsic
// CHECK-COUNT-2: vector.extract
func.func @intrinsic_keeps_its_vectors(%v: vector<2xf16>) -> vector<2xf16> {
  %r = target.intrinsic cuda "llvm.nvvm.neg.f16x2"(%v) pure : (vector<2xf16>) -> vector<2xf16>
  return %r : vector<2xf16>
}
