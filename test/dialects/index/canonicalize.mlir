// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constants
// CHECK-DAG:     %[[DOWN:.*]] = index.constant -4
// CHECK-DAG:     %[[TRUE:.*]] = index.bool.constant true
// CHECK:         return %[[DOWN]], %[[TRUE]], %arg0
func.func @constants(%x: index) -> (index, i1, index) {
  %a = index.constant -7
  %b = index.constant 2
  %zero = index.constant 0
  %down = index.floordivs %a, %b
  %above = index.cmp ugt(%a, %b)
  %same = index.add %x, %zero
  return %down, %above, %same : index, i1, index
}

// CHECK-LABEL: func.func @division_by_zero_stays
// CHECK:         index.divu
func.func @division_by_zero_stays() -> index {
  %zero = index.constant 0
  %undefined = index.divu %zero, %zero
  return %undefined : index
}

// CHECK-LABEL: func.func @constants_merge
// CHECK:         %[[SUM:.*]] = index.add %arg0, %idx8
// CHECK:         return %[[SUM]]
func.func @constants_merge(%x: index) -> index {
  %three = index.constant 3
  %five = index.constant 5
  %0 = index.add %three, %x
  %1 = index.add %0, %five
  return %1 : index
}

// CHECK-LABEL: func.func @only_equality_looks_through_a_difference
// CHECK:         index.cmp eq(%arg0, %arg1)
// CHECK:         index.cmp slt(%0, %idx0)
func.func @only_equality_looks_through_a_difference(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %0 = index.cmp eq(%difference, %zero)
  %1 = index.cmp slt(%difference, %zero)
  return %0, %1 : i1, i1
}
