// RUN: kopt %s --share-addresses --canonicalize | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @constant_distance_or_possible_wrap
// CHECK:         %[[FIRST:.*]] = mem.offset %arg0
// CHECK:         %[[SECOND:.*]] = mem.offset %[[FIRST]], %c5_i64
// CHECK:         mem.load %[[SECOND]]
// CHECK:         mem.offset %arg0
func.func @constant_distance_or_possible_wrap(%a: !global, %i: i32) -> (i8, i8, i8) {
  %c5 = arith.constant 5 : i32
  %j = arith.addi %i, %c5 overflow<nsw> : i32
  %k = arith.subi %i, %c5 : i32
  %wide_i = arith.extsi %i : i32 to i64
  %wide_j = arith.extsi %j : i32 to i64
  %wide_k = arith.extsi %k : i32 to i64
  %p = mem.offset %a, %wide_i : !global
  %x = mem.load %p align 1 : !global -> i8
  %q = mem.offset %a, %wide_j : !global
  %y = mem.load %q align 1 : !global -> i8
  %r = mem.offset %a, %wide_k : !global
  %z = mem.load %r align 1 : !global -> i8
  return %x, %y, %z : i8, i8, i8
}
