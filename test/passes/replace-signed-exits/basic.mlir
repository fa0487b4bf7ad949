// RUN: kopt %s --convert-scf-to-cf --replace-signed-exits=max-block-items=1024 | FileCheck %s

// CHECK-LABEL: func.func @from_anywhere
// CHECK:         %[[LAST:.*]] = arith.select
// CHECK:       ^bb1(%[[I:.*]]: i32):
// CHECK-NEXT:    arith.cmpi ne, %[[I]], %[[LAST]]
func.func @from_anywhere(%start: i32, %end: i32, %out: memref<i32>) {
  %step = arith.constant 1 : i32
  scf.for %i = %start to %end step %step : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func.func @down_with_the_test_last
// CHECK:         arith.divui %{{.*}}, %c3_i64
// CHECK:         %[[LAST:.*]] = arith.select
// CHECK:         %[[NEXT:.*]] = arith.addi {{.*}} overflow<nsw>
// CHECK-NEXT:    arith.cmpi ne, %[[NEXT]], %[[LAST]]
func.func @down_with_the_test_last(%start: i64, %end: i64, %out: memref<i64>) {
  %step = arith.constant -3 : i64
  cf.br ^loop(%start : i64)
^loop(%i: i64):
  memref.store %i, %out[] : memref<i64>
  %next = arith.addi %i, %step overflow<nsw> : i64
  %again = arith.cmpi slt, %end, %next : i64
  cf.cond_br %again, ^loop(%next : i64), ^done
^done:
  return
}

// It may wrap and then end at another value.
// CHECK-LABEL: func.func @may_wrap
// CHECK-NOT:     arith.cmpi ne
func.func @may_wrap(%start: i32, %end: i32) {
  %step = arith.constant 3 : i32
  cf.br ^loop(%start : i32)
^loop(%i: i32):
  %next = arith.addi %i, %step : i32
  %again = arith.cmpi slt, %next, %end : i32
  cf.cond_br %again, ^loop(%next : i32), ^done
^done:
  return
}

// CHECK-LABEL: func.func @ordinary_loops
// CHECK-NOT:     arith.cmpi ne
func.func @ordinary_loops(%start: i32, %end: i32, %out: memref<i32>) attributes {gpu.kernel} {
  %zero = arith.constant 0 : i32
  %step = arith.constant 256 : i32
  scf.for %i = %zero to %end step %step : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  %id = gpu.thread_id x
  %item = arith.index_castui %id : index to i32
  scf.for %i = %item to %end step %step : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  %size = gpu.grid_dim x
  %stride = arith.index_castui %size : index to i32
  scf.for %i = %start to %end step %stride : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  scf.for unsigned %i = %start to %end step %step : i32 {
    memref.store %i, %out[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func.func @end_in_memory
// CHECK:         mem.load
// CHECK:       ^bb1(%{{.*}}: i32): //
// CHECK-NEXT:    arith.cmpi ne
func.func @end_in_memory(%start: i32, %place: !mem.ptr<global>) {
  %one = arith.constant 1 : i32
  cf.br ^test(%start : i32)
^test(%i: i32):
  %end = mem.load %place align 4 : !mem.ptr<global> -> i32
  %goes_on = arith.cmpi slt, %i, %end : i32
  cf.cond_br %goes_on, ^body, ^done
^body:
  %next = arith.addi %i, %one overflow<nsw> : i32
  cf.br ^test(%next : i32)
^done:
  return
}

// CHECK-LABEL: func.func @end_that_may_change
// CHECK:       ^bb1(%{{.*}}: i32): //
// CHECK-NEXT:    mem.load
// CHECK-NEXT:    arith.cmpi slt
func.func @end_that_may_change(%start: i32, %place: !mem.ptr<global>, %other: !mem.ptr<global>) {
  %one = arith.constant 1 : i32
  cf.br ^test(%start : i32)
^test(%i: i32):
  %end = mem.load %place align 4 : !mem.ptr<global> -> i32
  %goes_on = arith.cmpi slt, %i, %end : i32
  cf.cond_br %goes_on, ^body, ^done
^body:
  mem.store %i, %other align 4 : i32, !mem.ptr<global>
  %next = arith.addi %i, %one overflow<nsw> : i32
  cf.br ^test(%next : i32)
^done:
  return
}
