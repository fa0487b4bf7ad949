// RUN: kopt %s -p 'builtin.module(lower-heap{size=4096})' | FileCheck %s
// RUN: kopt %s -p 'builtin.module(lower-heap{size=0})' --verify-diagnostics

// CHECK: launch.heap_size = 4096
// CHECK-LABEL: func.func private @make
// CHECK-SAME:    #launch.from<state
// CHECK:         call @kopt.heap.allocate
// CHECK:         debug.assert {{.*}} "out of memory"
// CHECK-NOT:     mem.new
func.func private @make(%size: i64) -> !mem.ptr<generic> {
  // expected-error @below {{this allocation escapes, and there is no device heap: it is returned}}
  %object = mem.new %size {escapes = "it is returned"}
  return %object : !mem.ptr<generic>
}

// CHECK-LABEL: func.func @caller_passes_the_state
// CHECK:         call @make(%arg0, %arg1)
func.func @caller_passes_the_state(%size: i64) attributes {gpu.kernel} {
  %object = call @make(%size) : (i64) -> !mem.ptr<generic>
  return
}

// CHECK-LABEL: func.func @stack_slot_needs_no_state()
func.func @stack_slot_needs_no_state() attributes {gpu.kernel} {
  %slot = mem.alloca 8 align 8
  return
}
