// RUN: kopt %s --unroll-loops --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @only_the_live_steps_are_left
// CHECK-NOT: cf.
// CHECK: memref.store %c4_i32
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.store %c2_i32
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.store %c1_i32
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: return
func.func @only_the_live_steps_are_left(%m: memref<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c512 = arith.constant 512 : i32
  cf.br ^loop(%c512 : i32)
^loop(%s: i32):
  %is_live = arith.cmpi ult, %s, %c8 : i32
  cf.cond_br %is_live, ^step, ^latch
^step:
  memref.store %s, %m[] : memref<i32>
  gpu.barrier
  cf.br ^latch
^latch:
  %half = arith.shrui %s, %c1 : i32
  %again = arith.cmpi ne, %half, %c0 : i32
  cf.cond_br %again, ^loop(%half : i32), ^end
^end:
  return
}

// CHECK-LABEL: func.func @early_exit_keeps_its_value
// CHECK-COUNT-2: memref.load
// CHECK: ^bb{{.}}(%[[R:.*]]: index):
// CHECK-NEXT: return %[[R]]
func.func @early_exit_keeps_its_value(%m: memref<2xi1>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %more = arith.cmpi ult, %i, %c2 : index
  cf.cond_br %more, ^body, ^end
^body:
  %found = memref.load %m[%i] : memref<2xi1>
  %next = arith.addi %i, %c1 : index
  memref.store %found, %m[%c0] : memref<2xi1>
  cf.cond_br %found, ^end, ^loop(%next : index)
^end:
  return %i : index
}

// CHECK-LABEL: func.func @hints
// CHECK: cf.cond_br {{.*}} {target.unroll = 1 : i64}
// CHECK-COUNT-100: memref.store
// CHECK: cf.cond_br
func.func @hints(%m: memref<i32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c100 = arith.constant 100 : i32
  %huge = arith.constant 1000000000 : i32
  cf.br ^never(%c0 : i32)
^never(%i: i32):
  %i1 = arith.addi %i, %c1 : i32
  %a = arith.cmpi ult, %i1, %c2 : i32
  cf.cond_br %a, ^never(%i1 : i32), ^full(%c0 : i32) {target.unroll = 1}
^full(%j: i32):
  memref.store %j, %m[] : memref<i32>
  %j1 = arith.addi %j, %c1 : i32
  %b = arith.cmpi ult, %j1, %c100 : i32
  cf.cond_br %b, ^full(%j1 : i32), ^past_the_limit(%c0 : i32) {target.unroll = 0}
^past_the_limit(%k: i32):
  %k1 = arith.addi %k, %c1 : i32
  %c = arith.cmpi ult, %k1, %huge : i32
  // expected-warning @+1 {{this loop is not unrolled: that would add more than 250000 ops}}
  cf.cond_br %c, ^past_the_limit(%k1 : i32), ^end {target.unroll = 0}
^end:
  return
}

// CHECK-LABEL: func.func @long_loop_without_a_hint_stays
// CHECK: cf.cond_br
func.func @long_loop_without_a_hint_stays(%m: memref<i32>) {
  %c1 = arith.constant 1 : i32
  %c100 = arith.constant 100 : i32
  cf.br ^loop(%c1 : i32)
^loop(%i: i32):
  memref.store %i, %m[] : memref<i32>
  %next = arith.addi %i, %c1 : i32
  %again = arith.cmpi ult, %next, %c100 : i32
  cf.cond_br %again, ^loop(%next : i32), ^end
^end:
  return
}
