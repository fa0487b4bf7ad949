// RUN: kopt %s -p 'builtin.module(set-target{name=vulkan},legalize-subnormals)' | FileCheck %s
// RUN: kopt %s -p 'builtin.module(set-target{name=vulkan features=+denormals-f32,+denormals-f64},legalize-subnormals)' \
// RUN:   | not grep 'call\|bitcast'

// CHECK-LABEL: func.func @arithmetic
// CHECK:         call @kopt_math_mul_f32_gradual(%arg0, %arg1)
// CHECK:         call @kopt_math_add_f64_gradual(%arg2, %arg2)
func.func @arithmetic(%a: f32, %b: f32, %c: f64) -> (f32, f64) {
  %product = arith.mulf %a, %b : f32
  %sum = arith.addf %c, %c : f64
  return %product, %sum : f32, f64
}

// CHECK-LABEL: func.func @comparison
// CHECK:         arith.cmpi sgt
// CHECK:         arith.cmpf ord
func.func @comparison(%a: f32, %b: f32) -> i1 {
  %holds = arith.cmpf ogt, %a, %b : f32
  return %holds : i1
}

// CHECK-LABEL: func.func @atomic_sum
// CHECK:         cf.cond_br
// CHECK-DAG:     atomic.cas
// CHECK-DAG:     atomic.rmw addf
func.func @atomic_sum(%p: !mem.ptr<global>, %term: f32) {
  %old = atomic.rmw addf %p, %term relaxed device : !mem.ptr<global>, f32
  return
}

// CHECK-LABEL: func.func @far_from_zero
// CHECK-NOT:     {{call|bitcast}}
// CHECK:         return
func.func @far_from_zero(%a: f32, %n: i32) -> (f32, f32, i1) {
  %half = arith.constant 0.5 : f32
  %sum = arith.addf %a, %half : f32
  %whole = arith.sitofp %n : i32 to f32
  %product = arith.mulf %whole, %half : f32
  %holds = arith.cmpf olt, %a, %half : f32
  return %sum, %product, %holds : f32, f32, i1
}

// CHECK-LABEL: func.func @may_flush_f32
// CHECK:         arith.mulf {{.*}} : f32
// CHECK:         call @kopt_math_mul_f64_gradual
func.func @may_flush_f32(%a: f32, %b: f64) -> (f32, f64) attributes {num.subnormals_f32 = #num.subnormals<either>} {
  %single = arith.mulf %a, %a : f32
  %double = arith.mulf %b, %b : f64
  return %single, %double : f32, f64
}
