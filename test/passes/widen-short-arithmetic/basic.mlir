// RUN: kopt %s --widen-short-arithmetic | FileCheck %s

// CHECK-LABEL: func.func @signed
// CHECK:         %[[X:.*]] = arith.extsi %arg0 : i16 to i32
// CHECK:         %[[Y:.*]] = arith.extsi %arg1 : i16 to i32
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[X]], %
// CHECK:         %[[WIDE:.*]] = arith.divsi %[[HIDDEN]], %[[Y]] : i32
// CHECK:         %[[RESULT:.*]] = arith.xori %[[WIDE]], %
// CHECK:         arith.trunci %[[RESULT]] : i32 to i16
func.func @signed(%x: i16, %y: i16) -> i16 {
  %quotient = arith.divsi %x, %y : i16
  return %quotient : i16
}

// CHECK-LABEL: func.func @unsigned
// CHECK-COUNT-2: arith.extui %arg{{.}} : i8 to i32
// CHECK:         arith.cmpi ult, {{.*}} : i32
func.func @unsigned(%x: i8, %y: i8) -> i1 {
  %less = arith.cmpi ult, %x, %y : i8
  return %less : i1
}

// CHECK-LABEL: func.func @word
// CHECK-NOT:     arith.xori
func.func @word(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}
