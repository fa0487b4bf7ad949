// RUN: kopt %s --convert-scf-to-cf --divide-by-invariants | FileCheck %s

// CHECK-LABEL: func.func @long
// CHECK:         arith.divui
// CHECK:       ^bb1(
// CHECK:         arith.mului_extended
// CHECK-NOT:     arith.divsi
func.func @long(%d: i64, %n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %c100 = arith.constant 100 : i64
  %sum = scf.for %k = %c0 to %c100 step %c1 iter_args(%s = %c0) -> i64 : i64 {
    %q = arith.divsi %k, %d : i64
    %next = arith.addi %s, %q : i64
    scf.yield %next : i64
  }
  return %sum : i64
}

// CHECK-LABEL: func.func @maybe_long
// CHECK:         arith.mului_extended
// CHECK:         arith.divsi
func.func @maybe_long(%d: i64, %n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %c100 = arith.constant 100 : i64
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %c0) -> i64 : i64 {
    %q = arith.divsi %k, %d : i64
    %next = arith.addi %s, %q : i64
    scf.yield %next : i64
  }
  return %sum : i64
}

// CHECK-LABEL: func.func @short
// CHECK-NOT:     arith.mului_extended
func.func @short(%d: i64, %n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %c100 = arith.constant 100 : i64
  %sum = scf.for %k = %c0 to %c3 step %c1 iter_args(%s = %c0) -> i64 : i64 {
    %q = arith.divsi %k, %d : i64
    %next = arith.addi %s, %q : i64
    scf.yield %next : i64
  }
  return %sum : i64
}
