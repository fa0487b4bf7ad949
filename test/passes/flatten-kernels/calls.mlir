// RUN: kopt %s --split-input-file --verify-diagnostics --pass-pipeline='builtin.module(set-target{name=vulkan},flatten-kernels)' | FileCheck %s

// CHECK-NOT:   @helper
// CHECK-NOT:   @unused
// CHECK-LABEL: func.func @inlines_even_no_inline
// CHECK-NEXT:    gpu.barrier
mem.global @unused global 4 align 4
func.func @helper() attributes {no_inline} {
  gpu.barrier
  return
}
func.func @inlines_even_no_inline() attributes {gpu.kernel} {
  call @helper() : () -> ()
  return
}

// -----

// CHECK-LABEL: func.func @unreached_recursion_is_no_error
func.func @forever() {
  call @forever() : () -> ()
  return
}
func.func @unreached_recursion_is_no_error() attributes {gpu.kernel} {
  return
}

// -----

func.func @forever() {
  // expected-error@+1 {{recursion is not supported on vulkan: 'forever' calls itself}}
  call @forever() : () -> ()
  return
}
func.func @recursion() attributes {gpu.kernel} {
  call @forever() : () -> ()
  return
}

// -----

func.func @indirect(%callee: !mem.ptr<generic>) attributes {gpu.kernel} {
  // expected-error@+1 {{a call through a function pointer is not supported on vulkan}}
  mem.call %callee() : !mem.ptr<generic>, () -> ()
  return
}
