// RUN: kopt %s --convert-scf-to-cf --keep-wide-loops-rolled | FileCheck %s
// RUN: kopt %s --convert-scf-to-cf --keep-wide-loops-rolled=max-rounds=2 | not grep 'unroll = 1'

// CHECK-LABEL: func.func @long_steps_from_anywhere
// CHECK:         cf.br {{.*}} {target.unroll = 1 : i64}
func.func @long_steps_from_anywhere(%start: i32, %end: i32, %out: memref<i32>) {
  %step = arith.constant 500000000 : i32
  scf.for %i = %start to %end step %step : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func.func @long_steps_down
// CHECK:         cf.cond_br {{.*}} {target.unroll = 1 : i64}
func.func @long_steps_down(%start: i64, %end: i64, %out: memref<i64>) {
  %step = arith.constant 0x1000000000000000 : i64
  cf.br ^loop(%start : i64)
^loop(%i: i64):
  memref.store %i, %out[] : memref<i64>
  %next = arith.subi %i, %step : i64
  %again = arith.cmpi slt, %end, %next : i64
  cf.cond_br %again, ^loop(%next : i64), ^done {target.unroll = 4}
^done:
  return
}

// CHECK-LABEL: func.func @from_zero_or_unsigned
// CHECK-NOT:     target.unroll
func.func @from_zero_or_unsigned(%start: i32, %end: i32, %out: memref<i32>) {
  %zero = arith.constant 0 : i32
  %long = arith.constant 0x10000000 : i32
  scf.for %i = %zero to %end step %long : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  scf.for unsigned %i = %start to %end step %long : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func.func @multiple_of_the_variable
// CHECK:         cf.cond_br {{.*}} {target.unroll = 1 : i64}
func.func @multiple_of_the_variable(%start: i32, %end: i32, %out: memref<i32>) {
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  cf.br ^loop(%start : i32)
^loop(%i: i32):
  memref.store %i, %out[] : memref<i32>
  %next = arith.addi %i, %one overflow<nsw> : i32
  %bytes = arith.muli %next, %four overflow<nsw> : i32
  %again = arith.cmpi slt, %bytes, %end : i32
  cf.cond_br %again, ^loop(%next : i32), ^done
^done:
  return
}

// CHECK-LABEL: func.func @may_wrap
// CHECK:         cf.cond_br {{.*}} {target.unroll = 1 : i64}
func.func @may_wrap(%start: i32, %end: i32, %out: memref<i32>) {
  %step = arith.constant 300 : i32
  cf.br ^loop(%start : i32)
^loop(%i: i32):
  memref.store %i, %out[] : memref<i32>
  %next = arith.addi %i, %step : i32
  %again = arith.cmpi ult, %next, %end : i32
  cf.cond_br %again, ^loop(%next : i32), ^done
^done:
  return
}
