// RUN: kopt %s -p 'builtin.module(lower-exceptions)' --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: launch.sites = [#launch.site<"bounds", "too far",
// CHECK-LABEL: func.func @one_branch_and_a_test_after_the_barrier
// CHECK:         cf.cond_br %arg0, ^[[REST:.*]], ^[[RAISE:.*]](%c1_i32 : i32)
// CHECK:       ^[[REST]]:
// CHECK-NEXT:    gpu.barrier
// CHECK-NEXT:    atomic.load %arg1 relaxed device
// CHECK:       ^[[RAISE]](
// CHECK:         atomic.cas %arg1
func.func @one_branch_and_a_test_after_the_barrier(%ok: i1) attributes {gpu.kernel} {
  debug.assert %ok, "bounds" "too far"
  gpu.barrier
  return
}

// CHECK-LABEL: func.func @barrier_of_a_kernel_that_cannot_throw()
// CHECK-NEXT:    gpu.barrier
// CHECK-NEXT:    return
func.func @barrier_of_a_kernel_that_cannot_throw() attributes {gpu.kernel} {
  gpu.barrier
  return
}

// -----

// CHECK-LABEL: func.func private @callee
// CHECK-SAME:    -> (f32, i1)
func.func private @callee() -> f32 {
  debug.throw "domain" ""
}

// CHECK-LABEL: func.func @caller_leaves_too
// CHECK:         %[[CALL:.*]]:2 = call @callee(%arg0, %c0_i32)
// CHECK-NEXT:    cf.cond_br %[[CALL]]#1
// Each call has sites of its own.
// CHECK:         call @callee(%arg0, %c1_i32)
func.func @caller_leaves_too() attributes {gpu.kernel} {
  %x = call @callee() : () -> f32
  %y = call @callee() : () -> f32
  return
}

// -----

func.func @structured(%ok: i1) attributes {gpu.kernel} {
  scf.if %ok {
    // expected-error @below {{run 'convert-scf-to-cf' first}}
    debug.assert %ok, "assertion" ""
  }
  return
}
