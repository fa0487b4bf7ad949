// RUN: kopt %s -p 'builtin.module(lower-printf)' --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: launch.formats = ["%d %f\0A"]
// CHECK-LABEL: func.func @records_one_word_for_each_argument
// CHECK:         arith.extsi %arg0 : i32 to i64
// CHECK:         arith.extf %arg1 : f32 to f64
// CHECK:         atomic.rmw add
// CHECK-COUNT-3: mem.store
// CHECK-NOT:     gpu.printf
func.func @records_one_word_for_each_argument(%n: i32, %x: f32) attributes {gpu.kernel} {
  gpu.printf "%d %f\n", %n, %x : i32, f32
  return
}

// CHECK-LABEL: func.func @silent_kernel_keeps_its_signature(%arg0: i32)
func.func @silent_kernel_keeps_its_signature(%n: i32) attributes {gpu.kernel} {
  return
}

// -----

func.func @too_few(%n: i32) attributes {gpu.kernel} {
  // expected-error @below {{format takes 2 arguments, but it is given 1}}
  gpu.printf "%d %d", %n : i32
  return
}

// -----

func.func @number_for_a_string(%n: i32) attributes {gpu.kernel} {
  // expected-error @below {{argument 1 of this printf has type 'i32', which does not fit its format}}
  gpu.printf "%s", %n : i32
  return
}
