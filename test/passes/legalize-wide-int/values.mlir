// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},legalize-wide-int)' | FileCheck %s

// CHECK-LABEL: func.func @high_half_is_one_multiplication
// CHECK-NEXT:    %{{.*}}, %[[HIGH:.*]] = arith.mulsi_extended %arg0, %arg1 : i64
// CHECK-NEXT:    return %[[HIGH]]
func.func @high_half_is_one_multiplication(%a: i64, %b: i64) -> i64 {
  %sixty_four = arith.constant 64 : i128
  %x = arith.extsi %a : i64 to i128
  %y = arith.extsi %b : i64 to i128
  %product = arith.muli %x, %y : i128
  %top = arith.shrui %product, %sixty_four : i128
  %high = arith.trunci %top : i128 to i64
  return %high : i64
}

// CHECK-LABEL: func.func @widened_add_stays_narrow
// CHECK-NEXT:    arith.add{{.*}} %arg0, %arg0 : i64
// CHECK-NEXT:    return
func.func @widened_add_stays_narrow(%a: i64) -> i64 {
  %wide = arith.extsi %a : i64 to i128
  %sum = arith.addi %wide, %wide : i128
  %low = arith.trunci %sum : i128 to i64
  return %low : i64
}

// CHECK-LABEL: func.func @widened_division_stays_narrow
// CHECK-NOT:     call
// CHECK:         arith.divui %arg0, %arg1 : i64
func.func @widened_division_stays_narrow(%a: i64, %b: i64) -> i128 {
  %x = arith.extui %a : i64 to i128
  %y = arith.extui %b : i64 to i128
  %r = arith.divui %x, %y : i128
  return %r : i128
}

// CHECK-LABEL: func.func @wide_division_calls_our_routine(%arg0: i64, %arg1: i64, %arg2: i64, %arg3: i64) -> (i64, i64)
// CHECK:         call @kopt_divide_i128(%arg0, %arg1, %arg2, %arg3)
func.func @wide_division_calls_our_routine(%a: i100, %b: i100) -> i100 {
  %r = arith.remui %a, %b : i100
  return %r : i100
}

// CHECK-LABEL: func.func @narrow_sum_is_masked(%arg0: i32) -> i32
// CHECK:         %[[MASK:.*]] = arith.constant 16777215 : i32
// CHECK:         arith.andi %{{.*}}, %[[MASK]]
func.func @narrow_sum_is_masked(%a: i24) -> i24 {
  %r = arith.addi %a, %a : i24
  return %r : i24
}

// CHECK-LABEL: func.func @legal_widths_stay
// CHECK-NEXT:    arith.remsi %arg0, %arg0 : i16
// CHECK-NEXT:    arith.xori %arg1, %arg2 : i1
func.func @legal_widths_stay(%a: i16, %p: i1, %q: i1) -> (i16, i1) {
  %r = arith.remsi %a, %a : i16
  %s = arith.xori %p, %q : i1
  return %r, %s : i16, i1
}

// CHECK-LABEL: func.func @switch_and_block_arguments
// CHECK:         cf.switch %{{.*}} : i32, [
// CHECK-NEXT:      default: ^[[JOIN:.*]](%arg0, %arg1 : i64, i64),
// CHECK-NEXT:      0: ^[[JOIN]](%arg2, %arg3 : i64, i64)
func.func @switch_and_block_arguments(%a: i128, %b: i128) -> i128 {
  cf.switch %a : i128, [default: ^join(%a : i128), 5: ^join(%b : i128)]
^join(%r: i128):
  return %r : i128
}

// CHECK-LABEL: func.func @only_vectors_of_illegal_lanes_are_split(%arg0: vector<2xi64>) -> (i64, i64, i64, i64)
func.func @only_vectors_of_illegal_lanes_are_split(%a: vector<2xi64>) -> vector<2xi128> {
  %r = arith.extui %a : vector<2xi64> to vector<2xi128>
  return %r : vector<2xi128>
}

// CHECK-LABEL: func.func @description_of_a_split_value_is_dropped
// CHECK-NEXT:    return
func.func @description_of_a_split_value_is_dropped(%a: i128) {
  debug.value #debug.variable<"sum", line = 4> = %a : i128
  return
}
