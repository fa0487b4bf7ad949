// RUN: kopt %s --respell-saturation | FileCheck %s

// CHECK-LABEL: func.func @select
// CHECK:         %[[ZERO:.*]] = arith.muli {{.*}} : i64
// CHECK:         %[[BOUND:.*]] = arith.xori %c-1_i64, %[[ZERO]]
// CHECK:         arith.select %{{.*}}, %[[BOUND]], %
func.func @select(%a: i64, %b: i64) -> i64 {
  %ones = arith.constant -1 : i64
  %sum = arith.addi %a, %b : i64
  %carries = arith.cmpi ugt, %a, %sum : i64
  %0 = arith.select %carries, %ones, %sum : i64
  return %0 : i64
}

// CHECK-LABEL: func.func @branch
// CHECK:         %[[BOUND:.*]] = arith.xori %c0_i64, %
// CHECK:         cf.cond_br %{{.*}}, ^bb2(%[[BOUND]] : i64)
func.func @branch(%a: i64, %b: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %below = arith.cmpi ult, %a, %b : i64
  cf.cond_br %below, ^join(%zero : i64), ^subtract
^subtract:
  %difference = arith.subi %a, %b : i64
  cf.br ^join(%difference : i64)
^join(%result: i64):
  return %result : i64
}

// CHECK-LABEL: func.func @short
// CHECK:         arith.xori %c-1_i16, %
func.func @short(%a: i16) -> i16 {
  %ones = arith.constant -1 : i16
  %sum = arith.addi %a, %a : i16
  %carries = arith.cmpi ugt, %a, %sum : i16
  %0 = arith.select %carries, %ones, %sum : i16
  return %0 : i16
}

// CHECK-LABEL: func.func @maximum
// CHECK:         %[[LARGER:.*]] = arith.maxui %arg0, %arg1
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[LARGER]], %
// CHECK:         arith.subi %[[HIDDEN]], %arg1
func.func @maximum(%a: i64, %b: i64) -> i64 {
  %larger = arith.maxui %a, %b : i64
  %0 = arith.subi %larger, %b : i64
  return %0 : i64
}

// CHECK-LABEL: func.func @mask
// CHECK:         %[[DIFFERENCE:.*]] = arith.subi %arg0, %arg1
// CHECK:         %[[HIDDEN:.*]] = arith.addi %[[DIFFERENCE]], %
// CHECK:         arith.andi %[[HIDDEN]], %
func.func @mask(%a: i64, %b: i64) -> i64 {
  %difference = arith.subi %a, %b : i64
  %fits = arith.cmpi uge, %a, %b : i64
  %mask = arith.extsi %fits : i1 to i64
  %0 = arith.andi %difference, %mask : i64
  return %0 : i64
}

// CHECK-LABEL: func.func @word_or_another_bound_or_a_loop
// CHECK-NOT:     arith.xori
func.func @word_or_another_bound_or_a_loop(%a: i64, %b: i64, %c: i32, %d: i32) -> (i32, i64, i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %larger = arith.maxui %c, %d : i32
  %0 = arith.subi %larger, %d : i32
  %difference = arith.subi %a, %b : i64
  %below = arith.cmpi ult, %a, %b : i64
  %1 = arith.select %below, %one, %difference : i64
  cf.br ^loop(%zero : i64)
^loop(%i: i64):
  %next = arith.addi %i, %b : i64
  %again = arith.cmpi ult, %next, %a : i64
  cf.cond_br %again, ^loop(%next : i64), ^done
^done:
  return %0, %1, %next : i32, i64, i64
}
