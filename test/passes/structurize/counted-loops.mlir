// RUN: kopt %s --structurize | FileCheck %s

// CHECK-LABEL: func.func @steps_stand_under_no_branch
// CHECK:         scf.while
// CHECK-NOT:     scf.if
// CHECK:         arith.select
// CHECK:         scf.condition
func.func @steps_stand_under_no_branch(%n: i32) {
  %c1 = arith.constant 1 : i32
  cf.br ^body(%c1 : i32)
^body(%k: i32):
  %next = arith.addi %k, %c1 : i32
  %more = arith.cmpi slt, %next, %n : i32
  cf.cond_br %more, ^body(%next : i32), ^exit {target.unroll = 4 : i64}
^exit:
  return
}

// CHECK-LABEL: func.func @a_wide_counter_stays_hidden
// CHECK:         scf.while
// CHECK:         scf.if
// CHECK:         scf.condition
func.func @a_wide_counter_stays_hidden(%n: i64) {
  %c1 = arith.constant 1 : i64
  cf.br ^body(%c1 : i64)
^body(%k: i64):
  %next = arith.addi %k, %c1 : i64
  %more = arith.cmpi slt, %next, %n : i64
  cf.cond_br %more, ^body(%next : i64), ^exit {target.unroll = 4 : i64}
^exit:
  return
}
