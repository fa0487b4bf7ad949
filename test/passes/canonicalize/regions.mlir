// RUN: kopt %s --canonicalize | FileCheck %s
// RUN: kopt %s --canonicalize=region-simplify=aggressive | FileCheck %s --check-prefix=MERGE
// RUN: not kopt %s --canonicalize=region-simplify=agressive 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: did you mean 'aggressive'?

func.func private @test() -> i1

// CHECK-LABEL: func.func @dead_counter_and_constant_argument_go
// CHECK: ^bb1(%[[SAME:[0-9]+]]: i32):
// CHECK-NOT: arith.addi
// CHECK: return %[[SAME]]
// MERGE-LABEL: func.func @dead_counter_and_constant_argument_go
// MERGE: ^bb1:
// MERGE: return %arg0
func.func @dead_counter_and_constant_argument_go(%x: i32) -> i32 {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%count: i32, %same: i32):
  %next = arith.addi %count, %x : i32
  %again = call @test() : () -> i1
  cf.cond_br %again, ^loop(%next, %same : i32, i32), ^end
^end:
  return %same : i32
}

// CHECK-LABEL: func.func @nested_loops_around_a_barrier_stay_two
// CHECK: cf.cond_br %{{.*}}, ^[[INNER:bb.]], ^
// CHECK: gpu.barrier
// CHECK-NOT: ^[[INNER]]
// CHECK: return
func.func @nested_loops_around_a_barrier_stay_two() {
  cf.br ^outer
^outer:
  cf.br ^inner
^inner:
  %a = call @test() : () -> i1
  cf.cond_br %a, ^inner, ^after
^after:
  gpu.barrier
  %b = call @test() : () -> i1
  cf.cond_br %b, ^outer, ^end
^end:
  return
}

// CHECK-LABEL: func.func @identical_blocks
// CHECK-COUNT-2: arith.muli
// MERGE-LABEL: func.func @identical_blocks
// MERGE: arith.select
// MERGE: arith.muli
// MERGE-NOT: arith.muli
func.func @identical_blocks(%c: i1, %a: i32, %b: i32, %k: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  %0 = arith.muli %a, %k : i32
  return %0 : i32
^no:
  %1 = arith.muli %b, %k : i32
  return %1 : i32
}

// MERGE-LABEL: func.func @barriers_are_not_merged
// MERGE-COUNT-2: gpu.barrier
func.func @barriers_are_not_merged(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  gpu.barrier
  return
^no:
  gpu.barrier
  return
}
