// RUN: kopt %s --convert-scf-to-cf | FileCheck %s
// RUN: kopt %s --pass-pipeline='builtin.module(convert-scf-to-cf{guard-overflow=true})' | FileCheck %s --check-prefix=GUARD

// CHECK-LABEL: func.func @for_carries_values
// CHECK:         cf.br ^bb1(%arg0, %arg2 : i8, f32)
// CHECK:       ^bb1(%[[I:.*]]: i8, %[[SUM:.*]]: f32):
// CHECK-NEXT:    arith.cmpi ult, %[[I]], %arg1
// CHECK:         cf.br ^bb1({{.*}}) {llvm.hint}
// CHECK:         return %[[SUM]]
// GUARD-LABEL: func.func @for_carries_values
// GUARD:         %[[LEFT:.*]] = arith.subi %arg1
// GUARD:         arith.cmpi ule, %[[LEFT]], %arg0
func.func @for_carries_values(%step: i8, %end: i8, %x: f32) -> f32 {
  %sum = scf.for unsigned %i = %step to %end step %step iter_args(%s = %x) -> f32 : i8 {
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  } {llvm.hint, mine}
  return %sum : f32
}

// GUARD-LABEL: func.func @unit_step_cannot_wrap
// GUARD-NOT:     arith.select
// GUARD:         return
func.func @unit_step_cannot_wrap(%end: i8) {
  %one = arith.constant 1 : i8
  scf.for %i = %one to %end step %one : i8 {
  }
  return
}

// CHECK-LABEL: func.func @if_without_else
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK:         gpu.barrier
// CHECK-NEXT:    cf.br ^bb2
func.func @if_without_else(%c: i1) {
  scf.if %c {
    gpu.barrier
  }
  return
}

// CHECK-LABEL: func.func @do_while_has_one_block
// CHECK:         cf.cond_br %arg0, ^bb1(%0 : f32), ^bb2
func.func @do_while_has_one_block(%c: i1, %x: f32) -> f32 {
  %r = scf.while (%a = %x) : (f32) -> f32 {
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %b : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @switch_compares_all_bits
// CHECK:         cf.switch %0 : i64
// CHECK:           4294967297: ^bb1
func.func @switch_compares_all_bits(%i: index) {
  scf.index_switch %i
  case 4294967297 {
    scf.yield
  }
  default {
  }
  return
}

// CHECK-LABEL: func.func @forall_is_a_nest
// CHECK-COUNT-2: arith.cmpi slt
// CHECK-NOT:     scf.
func.func @forall_is_a_nest(%n: index) {
  scf.forall (%i, %j) in (4, %n) {
    gpu.barrier
  }
  return
}
