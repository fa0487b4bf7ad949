// RUN: kopt %s --allow-unregistered-dialect --loop-invariant-code-motion | FileCheck %s

// Other loops than scf.for. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @forall_and_while(%arg0: index, %arg1: i32) {
// CHECK-NEXT:   %0 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT:   scf.forall (%arg2) in (%arg0) {
// CHECK-NEXT:     "t.a"(%0) : (i32) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   %1 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT:   %2 = arith.subi %arg1, %arg1 : i32
// CHECK-NEXT:   scf.while : () -> () {
// CHECK-NEXT:     %3 = "t.c"(%1) : (i32) -> i1
// CHECK-NEXT:     scf.condition(%3)
// CHECK-NEXT:   } do {
// CHECK-NEXT:     "t.a"(%2) : (i32) -> ()
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @forall_and_while(%arg0: index, %arg1: i32) {
  scf.forall (%arg2) in (%arg0) {
    %0 = arith.addi %arg1, %arg1 : i32
    "t.a"(%0) : (i32) -> ()
  }
  scf.while : () -> () {
    %0 = arith.muli %arg1, %arg1 : i32
    %1 = "t.c"(%0) : (i32) -> i1
    scf.condition(%1)
  } do {
    %0 = arith.subi %arg1, %arg1 : i32
    "t.a"(%0) : (i32) -> ()
    scf.yield
  }
  return
}
