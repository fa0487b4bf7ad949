// RUN: kopt %s --infer-convergent | FileCheck %s
func.func private @unknown()

// CHECK: @plain() attributes {noconvergent}
// CHECK-NEXT: call @plain() {noconvergent}
func.func @plain() {
  call @plain() : () -> ()
  return
}

// CHECK: @waits() {
func.func @waits() {
  gpu.barrier
  call @reaches_wait() : () -> ()
  return
}

// CHECK: @reaches_wait() {
// CHECK-NEXT: call @plain() {noconvergent}
// CHECK-NEXT: call @waits() :
func.func @reaches_wait() {
  call @plain() : () -> ()
  call @waits() : () -> ()
  return
}

// CHECK: @calls_unknown() {
func.func @calls_unknown() {
  call @unknown() : () -> ()
  return
}
