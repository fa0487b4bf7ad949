// RUN: kopt %s --simplify-induction-variables | FileCheck %s

func.func private @use(i64)

// CHECK-LABEL: func.func @python_range
// CHECK:       ^{{.*}}(%[[K:[0-9]+]]: i64):
// CHECK-NOT:     arith.select
// CHECK:         arith.cmpi slt, %[[K]], %c999
// CHECK:         call @use(%[[K]])
func.func @python_range() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %count = arith.constant 999 : i64
  cf.br ^header(%count, %c0 : i64, i64)
^header(%left: i64, %k: i64):
  %more = arith.cmpi sgt, %left, %c0 : i64
  %fewer = arith.subi %left, %c1 : i64
  %higher = arith.addi %k, %c1 : i64
  %index = arith.select %more, %k, %c0 : i64
  %next_left = arith.select %more, %fewer, %left : i64
  %next_k = arith.select %more, %higher, %k : i64
  cf.cond_br %more, ^body, ^exit
^body:
  call @use(%index) : (i64) -> ()
  cf.br ^header(%next_left, %next_k : i64, i64)
^exit:
  return
}

// CHECK-LABEL: func.func @julia_range
// CHECK:       ^[[LOOP:bb[0-9]+]](%[[K:[0-9]+]]: i64):
// CHECK:         call @use(%[[K]])
// CHECK:         arith.addi %[[K]]
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[LOOP]]
func.func @julia_range(%last: i64) {
  %c1 = arith.constant 1 : i64
  cf.br ^header(%c1, %c1 : i64, i64)
^header(%k: i64, %state: i64):
  call @use(%k) : (i64) -> ()
  %more = arith.cmpi ne, %state, %last : i64
  cf.cond_br %more, ^step, ^exit
^step:
  %next = arith.addi %state, %c1 : i64
  cf.br ^header(%next, %next : i64, i64)
^exit:
  return
}

// CHECK-LABEL: func.func @neighbours
// CHECK:         arith.cmpi slt, %{{.*}}, %c5_i32
func.func @neighbours(%narrow: i32) {
  %x = arith.extsi %narrow : i32 to i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %first = arith.subi %x, %c2 : i64
  %last = arith.addi %x, %c2 : i64
  cf.br ^header(%first : i64)
^header(%k: i64):
  %more = arith.cmpi sle, %k, %last : i64
  cf.cond_br %more, ^body, ^exit
^body:
  call @use(%k) : (i64) -> ()
  %next = arith.addi %k, %c1 : i64
  cf.br ^header(%next : i64)
^exit:
  return
}

// CHECK-LABEL: func.func @ends_that_may_wrap
// CHECK:         arith.cmpi sle
func.func @ends_that_may_wrap(%x: i64) {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %first = arith.subi %x, %c2 : i64
  %last = arith.addi %x, %c2 : i64
  cf.br ^header(%first : i64)
^header(%k: i64):
  %more = arith.cmpi sle, %k, %last : i64
  cf.cond_br %more, ^body, ^exit
^body:
  call @use(%k) : (i64) -> ()
  %next = arith.addi %k, %c1 : i64
  cf.br ^header(%next : i64)
^exit:
  return
}
