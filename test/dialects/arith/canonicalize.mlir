// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constants_merge
// CHECK: %[[C:.*]] = arith.constant -2 : i32
// CHECK: %[[R:.*]] = arith.addi %arg0, %[[C]] : i32
// CHECK: return %[[R]]
func.func @constants_merge(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %0 = arith.addi %c1, %x : i32
  %1 = arith.subi %0, %c3 : i32
  return %1 : i32
}

// CHECK-LABEL: func.func @promise_goes_when_the_constants_overflow
// CHECK: arith.addi %arg0, %c-56_i8 : i8
func.func @promise_goes_when_the_constants_overflow(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw> : i8
  %1 = arith.addi %0, %c overflow<nsw> : i8
  return %1 : i8
}

// CHECK-LABEL: func.func @undefined_division_stays
// CHECK: arith.divsi
// CHECK: arith.remui
func.func @undefined_division_stays() -> (i8, i8) {
  %min = arith.constant -128 : i8
  %m1 = arith.constant -1 : i8
  %c0 = arith.constant 0 : i8
  %0 = arith.divsi %min, %m1 : i8
  %1 = arith.remui %min, %c0 : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: func.func @only_minus_zero_is_neutral
// CHECK: %[[R:.*]] = arith.addf %arg0
// CHECK: return %arg0, %[[R]]
func.func @only_minus_zero_is_neutral(%x: f32) -> (f32, f32) {
  %minus = arith.constant -0.0 : f32
  %plus = arith.constant 0.0 : f32
  %0 = arith.addf %x, %minus : f32
  %1 = arith.addf %x, %plus : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: func.func @nan_decides_a_comparison
// CHECK: return %false, %true
func.func @nan_decides_a_comparison(%x: f32) -> (i1, i1) {
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.cmpf oge, %x, %nan : f32
  %1 = arith.cmpf ult, %x, %nan : f32
  return %0, %1 : i1, i1
}

// CHECK-LABEL: func.func @poison_spreads_but_not_through_a_select
// CHECK: %[[P:.*]] = ub.poison : i32
// CHECK: return %[[P]], %arg0
func.func @poison_spreads_but_not_through_a_select(%x: i32, %c: i1) -> (i32, i32) {
  %p = ub.poison : i32
  %0 = arith.muli %x, %p : i32
  %1 = arith.select %c, %p, %x : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func.func @lanes_and_huge_splats
// CHECK-DAG: arith.constant dense<[2, 4]> : vector<2xi32>
// CHECK-DAG: arith.constant dense<4> : tensor<1000000000000xi32>
func.func @lanes_and_huge_splats() -> (vector<2xi32>, tensor<1000000000000xi32>) {
  %v = arith.constant dense<[1, 2]> : vector<2xi32>
  %t = arith.constant dense<2> : tensor<1000000000000xi32>
  %0 = arith.addi %v, %v : vector<2xi32>
  %1 = arith.muli %t, %t : tensor<1000000000000xi32>
  return %0, %1 : vector<2xi32>, tensor<1000000000000xi32>
}

// CHECK-LABEL: func.func @huge_width_is_not_computed
// CHECK: arith.muli
func.func @huge_width_is_not_computed() -> i16777215 {
  %c = arith.constant 3 : i16777215
  %0 = arith.muli %c, %c : i16777215
  return %0 : i16777215
}

// CHECK-LABEL: func.func @index_cast_through_fewer_bits_stays
// CHECK: %[[BACK:.*]] = arith.index_cast %{{.*}} : i32 to index
// CHECK: return %[[BACK]], %arg1
func.func @index_cast_through_fewer_bits_stays(%i: index, %x: i32) -> (index, i32) {
  %0 = arith.index_cast %i : index to i32
  %1 = arith.index_cast %0 : i32 to index
  %2 = arith.index_cast %x : i32 to index
  %3 = arith.index_cast %2 : index to i32
  return %1, %3 : index, i32
}

// CHECK-LABEL: func.func @converted_integer_is_compared_as_one
// CHECK: arith.cmpi sle, %arg0, %c4_i16
func.func @converted_integer_is_compared_as_one(%x: i16) -> i1 {
  %bound = arith.constant 4.5 : f32
  %0 = arith.sitofp %x : i16 to f32
  %1 = arith.cmpf olt, %0, %bound : f32
  return %1 : i1
}

// 100 + 100 wraps in i8, and x - 2 + 1 has no sum that keeps `nuw`.
// CHECK-LABEL: func.func @flags_go_where_the_merged_constant_wraps
// CHECK-DAG:     arith.subi %arg0, %c-56_i8 : i8
// CHECK-DAG:     arith.addi %arg0, %c-1_i8 overflow<nsw> : i8
func.func @flags_go_where_the_merged_constant_wraps(%x: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %c100 = arith.constant 100 : i8
  %0 = arith.subi %x, %c100 overflow<nsw> : i8
  %1 = arith.subi %0, %c100 overflow<nsw> : i8
  %2 = arith.subi %x, %c2 overflow<nsw, nuw> : i8
  %3 = arith.addi %2, %c1 overflow<nsw, nuw> : i8
  return %1, %3 : i8, i8
}
