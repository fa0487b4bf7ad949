// RUN: kopt %s --convert-scf-to-cf --split-addresses --canonicalize | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @sum_cannot_overflow
// CHECK:         %[[ROW:.*]] = arith.extsi %arg1
// CHECK:         %[[BASE:.*]] = mem.offset %arg0, %[[ROW]]
// CHECK:       ^bb2:
// CHECK:         mem.offset %[[BASE]]
func.func @sum_cannot_overflow(%a: !global, %row: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %byte = arith.constant 1 : i8
  scf.for %k = %c0 to %n step %c1 : i32 {
    %i = arith.addi %row, %k overflow<nsw> : i32
    %wide = arith.extsi %i : i32 to i64
    %at = mem.offset %a, %wide : !global
    mem.store %byte, %at align 1 : i8, !global
  }
  return
}

// CHECK-LABEL: func.func @sum_may_wrap
// CHECK:       ^bb2:
// CHECK:         mem.offset %arg0
func.func @sum_may_wrap(%a: !global, %row: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %byte = arith.constant 1 : i8
  scf.for %k = %c0 to %n step %c1 : i32 {
    %i = arith.addi %row, %k : i32
    %wide = arith.extsi %i : i32 to i64
    %at = mem.offset %a, %wide : !global
    mem.store %byte, %at align 1 : i8, !global
  }
  return
}
