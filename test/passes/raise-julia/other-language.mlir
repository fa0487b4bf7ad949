// A function of the module's own is no part of Julia's runtime, whatever its name.
// RUN: kopt %s --raise-julia | FileCheck %s

// CHECK-LABEL: func.func @caller
// CHECK-NEXT:    call @jl_throw
func.func @caller() {
  func.call @jl_throw() : () -> ()
  return
}

func.func @jl_throw() {
  return
}
