// RUN: kopt %s --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: func.func @each_op_goes_as_far_as_it_can
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divui
// CHECK-NEXT: memref.load
func.func @each_op_goes_as_far_as_it_can(%n: index, %s: index, %m: memref<?xindex>) {
  scf.for %i = %s to %n step %s {
    scf.for %j = %s to %n step %s {
      %0 = arith.muli %n, %n : index
      %1 = arith.addi %0, %i : index
      %may_fail = arith.divui %s, %n : index
      %2 = memref.load %m[%n] : memref<?xindex>
      memref.store %1, %m[%may_fail] : memref<?xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @loop_of_blocks
// CHECK-NEXT: arith.muli
// CHECK-NEXT: cf.br
// CHECK: arith.addi
func.func @loop_of_blocks(%n: i32) -> i32 {
  cf.br ^loop(%n : i32)
^loop(%i: i32):
  %0 = arith.muli %n, %n : i32
  %next = arith.addi %i, %0 : i32
  %again = arith.cmpi slt, %next, %n : i32
  cf.cond_br %again, ^loop(%next : i32), ^end
^end:
  return %next : i32
}
