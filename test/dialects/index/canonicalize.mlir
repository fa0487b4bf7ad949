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
