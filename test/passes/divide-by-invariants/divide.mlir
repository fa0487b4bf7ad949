// RUN: kopt %s --convert-scf-to-cf --divide-by-invariants | FileCheck %s

// CHECK-LABEL: func.func @long
// CHECK:         arith.divui
// CHECK:       ^bb1(
// CHECK:         arith.mului_extended
// CHECK-NOT:     arith.divsi
func.func @long(%d: i32, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c100 = arith.constant 100 : i32
  %sum = scf.for %k = %c0 to %c100 step %c1 iter_args(%s = %c0) -> i32 : i32 {
    %q = arith.divsi %k, %d : i32
    %next = arith.addi %s, %q : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// CHECK-LABEL: func.func @maybe_long
// CHECK:         arith.mului_extended
// CHECK:         arith.divsi
func.func @maybe_long(%d: i32, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c100 = arith.constant 100 : i32
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %c0) -> i32 : i32 {
    %q = arith.divsi %k, %d : i32
    %next = arith.addi %s, %q : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// CHECK-LABEL: func.func @short
// CHECK-NOT:     arith.mului_extended
func.func @short(%d: i32, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c100 = arith.constant 100 : i32
  %sum = scf.for %k = %c0 to %c3 step %c1 iter_args(%s = %c0) -> i32 : i32 {
    %q = arith.divsi %k, %d : i32
    %next = arith.addi %s, %q : i32
    scf.yield %next : i32
  }
  return %sum : i32
}
