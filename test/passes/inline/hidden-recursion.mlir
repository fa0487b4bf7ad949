// RUN: kopt %s --inline | FileCheck %s

// Only simplifying shows that @itself is recursive, by when it has been planned to inline it.
func.func @itself(%x: i32) -> i32 {
  %callee = func.constant @itself : (i32) -> i32
  %0 = func.call_indirect %callee(%x) : (i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @caller
// CHECK-NEXT: call @itself(%arg0)
// CHECK-NEXT: return
func.func @caller(%x: i32) -> i32 {
  %0 = call @itself(%x) : (i32) -> i32
  return %0 : i32
}
