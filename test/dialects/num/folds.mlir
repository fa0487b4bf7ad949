// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constants
// CHECK-DAG:     %[[TRUE:.*]] = arith.constant true
// CHECK-DAG:     %[[WRAPPED:.*]] = arith.constant -56 : i8
// CHECK-DAG:     %[[MAX:.*]] = arith.constant 127 : i8
// CHECK-DAG:     %[[ROTATED:.*]] = arith.constant 70 : i8
// CHECK-DAG:     %[[REVERSED:.*]] = arith.constant 38 : i8
// CHECK-DAG:     %[[SWAPPED:.*]] = arith.constant 513 : i16
// CHECK:         return %[[WRAPPED]], %[[TRUE]], %[[MAX]], %[[ROTATED]], %[[REVERSED]], %[[SWAPPED]]
func.func @constants() -> (i8, i1, i8, i8, i8, i16) {
  %hundred = arith.constant 100 : i8
  %bytes = arith.constant 258 : i16
  %sum, %overflow = num.with_overflow adds %hundred, %hundred : i8
  %saturated = num.saturating muls %hundred, %hundred : i8
  %rotated = num.fshl %hundred, %hundred, %hundred : i8
  %reversed = num.bitreverse %hundred : i8
  %swapped = num.bswap %bytes : i16
  return %sum, %overflow, %saturated, %rotated, %reversed, %swapped : i8, i1, i8, i8, i8, i16
}

// CHECK-LABEL: func.func @funnel_by_the_width
// CHECK-NEXT:    return %arg1
func.func @funnel_by_the_width(%a: i24, %b: i24) -> i24 {
  %width = arith.constant 24 : i24
  %r = num.fshr %a, %b, %width : i24
  return %r : i24
}

// CHECK-LABEL: func.func @frozen_poison_is_not_poison
// CHECK:         %[[FROZEN:.*]] = num.freeze
// CHECK-NEXT:    return %[[FROZEN]]
func.func @frozen_poison_is_not_poison() -> i32 {
  %poison = ub.poison : i32
  %once = num.freeze %poison : i32
  %twice = num.freeze %once : i32
  return %twice : i32
}
