// RUN: kopt %s --sccp | FileCheck %s

// CHECK-LABEL: func.func @constant_round_a_loop
// CHECK: return %c1_i32, %{{[0-9]+}}#1
func.func @constant_round_a_loop(%n: index, %step: index) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %step to %n step %step iter_args(%same = %one, %grows = %one) -> (i32, i32) {
    %square = arith.muli %same, %same : i32
    %next = arith.addi %grows, %same : i32
    scf.yield %square, %next : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: func.func @edge_that_is_never_taken_does_not_count
// CHECK: return %c7_i32
func.func @edge_that_is_never_taken_does_not_count(%x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %false = arith.constant false
  cf.cond_br %false, ^end(%x : i32), ^end(%seven : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func private @double
// CHECK: return %c42_i32
func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @public_parameter_is_unknown
// CHECK: arith.addi %arg0, %arg0
func.func @public_parameter_is_unknown(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @through_calls
// CHECK: return %c42_i32, %
func.func @through_calls() -> (i32, i32) {
  %c = arith.constant 21 : i32
  %0 = call @double(%c) : (i32) -> i32
  %1 = call @public_parameter_is_unknown(%c) : (i32) -> i32
  return %0, %1 : i32, i32
}
