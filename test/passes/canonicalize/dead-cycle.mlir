// A loop that is cut off leaves sums that are defined by each other, which patterns could regroup for ever.
// They must not use up the rewrites that the rest of the function needs.
// RUN: kopt %s --canonicalize='max-iterations=1 max-num-rewrites=1000' | FileCheck %s

// CHECK-LABEL: func.func @dead_cycle
// CHECK-NEXT:    return %arg0
func.func @dead_cycle(%x: i64, %more: i1, %out: memref<i64>) -> i64 {
  %false = arith.constant false
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  cf.cond_br %false, ^head(%x : i64), ^exit
^head(%i: i64):
  %a = arith.addi %i, %c1 : i64
  memref.store %a, %out[] : memref<i64>
  cf.cond_br %more, ^latch, ^exit
^latch:
  %b = arith.addi %i, %c1 : i64
  cf.br ^head(%b : i64)
^exit:
  %same = arith.addi %x, %c0 : i64
  return %same : i64
}
