// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},expand-intrinsics,expand-intrinsics)' | FileCheck %s
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},expand-intrinsics{libdevice=true})' | FileCheck %s --check-prefix=NV
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-exact-division,-fused-fma},expand-intrinsics)' \
// RUN:   | FileCheck %s --check-prefix=LOOSE

// CHECK-LABEL: func.func @half_goes_through_f32
// CHECK:         arith.extf
// CHECK:         call @kopt_math_exp_f32(
// CHECK:         arith.truncf
// NV:            call @__nv_expf(
func.func @half_goes_through_f32(%x: f16) -> f16 {
  %r = math.exp %x : f16
  return %r : f16
}

// CHECK-LABEL: func.func @only_afn_allows_an_estimate
// CHECK:         num.approx sin
// CHECK:         call @kopt_math_sin_f32(
func.func @only_afn_allows_an_estimate(%x: f32) -> (f32, f32) {
  %fast = math.sin %x fastmath<afn> : f32
  %near = math.sin %x fastmath<nnan,ninf,contract> : f32
  return %fast, %near : f32, f32
}

// CHECK-LABEL: func.func @exact_instructions_stay
// CHECK-NEXT:    arith.divf
// CHECK-NEXT:    math.sqrt
// CHECK-NEXT:    math.fma
// LOOSE-LABEL: func.func @exact_instructions_stay
// LOOSE-NEXT:    call @kopt_math_div_f32(
// LOOSE-NEXT:    call @kopt_math_sqrt_f32(
// LOOSE-NEXT:    call @kopt_math_fma_f32(
// LOOSE-NEXT:    arith.divf %{{.*}} fastmath<arcp>
func.func @exact_instructions_stay(%x: f32, %y: f32) -> f32 {
  %0 = arith.divf %x, %y : f32
  %1 = math.sqrt %0 : f32
  %2 = math.fma %1, %x, %y : f32
  %3 = arith.divf %2, %y fastmath<arcp> : f32
  return %3 : f32
}

// CHECK-LABEL: func.func @small_constant_power
// CHECK-COUNT-2: arith.mulf
// CHECK-NEXT:    return
func.func @small_constant_power(%x: f64) -> f64 {
  %three = arith.constant 3 : i32
  %r = math.fpowi %x, %three : f64, i32
  return %r : f64
}

// CHECK-LABEL: func.func @kopt_math_log_f32
// CHECK-NEXT:    call @kopt_math_log_f32_1(
func.func @kopt_math_log_f32(%x: f32) -> f32 {
  %r = math.log %x : f32
  return %r : f32
}

// The routines stay in f32, and the reduction of huge arguments has a table but no stack slot.
// CHECK:     func.func private @kopt_math_exp_f32(
// CHECK-NOT:   {{f64|mem.alloca}}
// CHECK:     mem.global @kopt_math_two_over_pi_32
// NV:        func.func private @__nv_expf(f32) -> f32
