// RUN: kopt %s --respell-three-way | FileCheck %s

// CHECK-LABEL: func.func @difference_of_flags
// CHECK:         %[[PLUS:.*]] = arith.extui {{.*}} : i1 to i8
// CHECK:         %[[MINUS:.*]] = arith.extui {{.*}} : i1 to i8
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[MINUS]], %
// CHECK:         arith.subi %[[PLUS]], %[[HIDDEN]]
func.func @difference_of_flags(%a: i64, %b: i64) -> i8 {
  %above = arith.cmpi sgt, %a, %b : i64
  %below = arith.cmpi sgt, %b, %a : i64
  %plus = arith.extui %above : i1 to i8
  %minus = arith.extui %below : i1 to i8
  %order = arith.subi %plus, %minus : i8
  return %order : i8
}

// CHECK-LABEL: func.func @selects
// CHECK:         %[[HIDDEN:.*]] = arith.xori %c-1_i8, %
// CHECK:         arith.select %{{.*}}, %c1_i8, %[[HIDDEN]]
// CHECK-NOT:     arith.xori
func.func @selects(%a: i64, %b: i64) -> i8 {
  %minus = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %plus = arith.constant 1 : i8
  %equal = arith.cmpi eq, %a, %b : i64
  %below = arith.cmpi ult, %a, %b : i64
  %sign = arith.select %below, %plus, %minus : i8
  %order = arith.select %equal, %zero, %sign : i8
  return %order : i8
}

// CHECK-LABEL: func.func @branches
// CHECK:         %[[HIDDEN:.*]] = arith.xori %c-1_i32, %
// CHECK:         cf.cond_br %{{.*}}, ^bb2(%[[HIDDEN]] : i32)
func.func @branches(%a: i64, %b: i64) -> i32 {
  %minus = arith.constant -1 : i32
  %below = arith.cmpi slt, %a, %b : i64
  cf.cond_br %below, ^join(%minus : i32), ^not_below
^not_below:
  %differ = arith.cmpi ne, %a, %b : i64
  %flag = arith.extui %differ : i1 to i32
  cf.br ^join(%flag : i32)
^join(%order: i32):
  return %order : i32
}

// CHECK-LABEL: func.func @two_ways_and_steps
// CHECK-NOT:     arith.xori
func.func @two_ways_and_steps(%found: i1, %index: i32) -> (i32, i32) {
  %minus = arith.constant -1 : i32
  %plus = arith.constant 1 : i32
  %position = arith.select %found, %index, %minus : i32
  %next = arith.addi %index, %plus : i32
  %same = arith.addi %next, %minus : i32
  return %position, %same : i32, i32
}
