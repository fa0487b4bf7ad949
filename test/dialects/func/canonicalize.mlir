// RUN: kopt %s --canonicalize --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func.func @only_a_constant_callee_is_called_directly
// CHECK: call @callee(%arg0) : (i32) -> i32
// CHECK: call_indirect %arg1(%{{.*}}) : (i32) -> i32
func.func @only_a_constant_callee_is_called_directly(%x: i32, %other: (i32) -> i32) -> i32 {
  %f = constant @callee : (i32) -> i32
  %0 = call_indirect %f(%x) : (i32) -> i32
  %1 = call_indirect %other(%0) : (i32) -> i32
  return %1 : i32
}

func.func private @callee(i32) -> i32
