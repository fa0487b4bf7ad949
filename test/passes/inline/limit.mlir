// RUN: not kopt %s --inline=max-growth=100 2>&1 | FileCheck %s
// RUN: kopt %s --inline | FileCheck %s --check-prefix=FITS

// CHECK: limit.mlir:{{[0-9]+}}:1: error: inlining into '{{.*}}' would grow the module by more than 100 ops
// FITS-NOT: call
func.func private @f0() {
  return
}
func.func private @f1() {
  call @f0() : () -> ()
  call @f0() : () -> ()
  call @f0() : () -> ()
  call @f0() : () -> ()
  call @f0() : () -> ()
  return
}
func.func private @f2() {
  call @f1() : () -> ()
  call @f1() : () -> ()
  call @f1() : () -> ()
  call @f1() : () -> ()
  call @f1() : () -> ()
  return
}
func.func private @f3() {
  call @f2() : () -> ()
  call @f2() : () -> ()
  call @f2() : () -> ()
  call @f2() : () -> ()
  call @f2() : () -> ()
  return
}
func.func private @f4() {
  call @f3() : () -> ()
  call @f3() : () -> ()
  call @f3() : () -> ()
  call @f3() : () -> ()
  call @f3() : () -> ()
  return
}
func.func @f5() {
  call @f4() : () -> ()
  call @f4() : () -> ()
  call @f4() : () -> ()
  call @f4() : () -> ()
  call @f4() : () -> ()
  return
}
