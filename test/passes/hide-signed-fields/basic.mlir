// RUN: kopt %s --hide-signed-fields | FileCheck %s

// CHECK-LABEL: func.func @signed
// CHECK:         %[[TOP:.*]] = arith.shli
// CHECK:         %[[HIDDEN:.*]] = arith.xori %[[TOP]], %
// CHECK:         arith.shrsi %[[HIDDEN]]
func.func @signed(%x: i64) -> i64 {
  %spare = arith.constant 20 : i64
  %top = arith.shli %x, %spare : i64
  %field = arith.shrsi %top, %spare : i64
  return %field : i64
}

// CHECK-LABEL: func.func @unsigned
// CHECK-NOT:     arith.xori
func.func @unsigned(%x: i64) -> i64 {
  %spare = arith.constant 20 : i64
  %top = arith.shli %x, %spare : i64
  %field = arith.shrui %top, %spare : i64
  return %field : i64
}
