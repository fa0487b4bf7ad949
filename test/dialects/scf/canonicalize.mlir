// RUN: kopt %s --canonicalize | FileCheck %s

func.func private @effect(i32) -> i32

// CHECK-LABEL: func.func @one_round_is_inlined
// CHECK-NEXT:    %[[X:.*]] = call @effect(%arg0)
// CHECK-NEXT:    return %[[X]]
func.func @one_round_is_inlined(%x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c2 to %c3 step %c2 iter_args(%a = %x) -> i32 {
    %b = func.call @effect(%a) : (i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}

// The distance 200 does not fit a signed i8.
// CHECK-LABEL: func.func @distance_overflows
// CHECK:         scf.for
func.func @distance_overflows(%x: i32) {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %low to %high step %one : i8 {
    %b = func.call @effect(%x) : (i32) -> i32
  }
  return
}

// CHECK-LABEL: func.func @needless_carried_values
// CHECK-NEXT:    %[[R:.*]] = scf.for {{.*}} -> (i32) {
// CHECK:         return %arg1, %[[R]], %[[R]]
func.func @needless_carried_values(%n: index, %x: i32, %m: index) -> (i32, i32, i32) {
  %r:3 = scf.for %i = %m to %n step %n iter_args(%same = %x, %a = %x, %twin = %x) -> (i32, i32, i32) {
    %b = func.call @effect(%twin) : (i32) -> i32
    scf.yield %same, %b, %b : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: func.func @if_of_outer_values_is_a_select
// CHECK-NEXT:    arith.select %arg0, %arg1, %arg2
// CHECK-NEXT:    return
func.func @if_of_outer_values_is_a_select(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @neighbours_on_one_condition
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      %[[FIRST:.*]] = func.call @effect(%arg1)
// CHECK-NEXT:      func.call @effect(%[[FIRST]])
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @neighbours_on_one_condition(%c: i1, %x: i32) {
  %first = scf.if %c -> i32 {
    %a = func.call @effect(%x) : (i32) -> i32
    scf.yield %a : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %c {
    %b = func.call @effect(%first) : (i32) -> i32
  }
  return
}

// CHECK-LABEL: func.func @nested_conditions
// CHECK-NEXT:    %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT:    scf.if %[[BOTH]] {
// CHECK-NEXT:      func.call
func.func @nested_conditions(%c: i1, %d: i1, %x: i32) {
  scf.if %c {
    scf.if %d {
      %b = func.call @effect(%x) : (i32) -> i32
    }
  }
  return
}

// CHECK-LABEL: func.func @while_drops_invariants
// CHECK-NEXT:    scf.while (%{{.*}} = %arg0) : (i32) -> i32 {
// CHECK:         return %{{.*}}, %arg1
func.func @while_drops_invariants(%x: i32, %limit: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x, %l = %limit) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %a, %l : i32
    scf.condition(%more) %a, %l : i32, i32
  } do {
  ^bb0(%a: i32, %l: i32):
    %b = func.call @effect(%a) : (i32) -> i32
    scf.yield %b, %l : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: func.func @parallel_drops_unit_dimension
// CHECK:         scf.parallel (%{{[a-z0-9]*}}) = (%c0) to (%arg0)
func.func @parallel_drops_unit_dimension(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    %b = func.call @effect(%x) : (i32) -> i32
  }
  return
}

// CHECK-LABEL: func.func @region_joins_the_function
// CHECK-NEXT:    arith.select %arg0, %arg1, %arg2
func.func @region_joins_the_function(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    scf.yield %x : i32
  ^no:
    scf.yield %y : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @bound_that_may_wrap_gives_no_trip_count
// CHECK:         scf.for
func.func @bound_that_may_wrap_gives_no_trip_count(%from: i8, %m: memref<i8>) {
  %c4 = arith.constant 4 : i8
  %to = arith.addi %from, %c4 overflow<nuw> : i8
  scf.for %i = %from to %to step %c4 : i8 {
    memref.store %i, %m[] : memref<i8>
  }
  return
}
