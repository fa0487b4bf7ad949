// RUN: kopt %s --rotate-loops --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @test_moves_to_the_end
// CHECK:         %[[RUNS:.*]] = arith.cmpi sgt, %arg0, %c0
// CHECK:         cf.cond_br %[[RUNS]], ^[[BODY:bb[0-9]+]]
// CHECK:       ^[[BODY]](
// CHECK:         arith.muli
// CHECK:         %[[AGAIN:.*]] = arith.cmpi slt
// CHECK-NEXT:    cf.cond_br %[[AGAIN]], ^[[BODY]]{{.*}} {target.unroll = 4 : i64}
func.func @test_moves_to_the_end(%n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^header(%c0, %x : i32, i32)
^header(%k: i32, %product: i32):
  %more = arith.cmpi slt, %k, %n : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %greater = arith.muli %product, %x : i32
  %next = arith.addi %k, %c1 : i32
  cf.br ^header(%next, %greater : i32, i32) {target.unroll = 4 : i64}
^exit:
  return %product : i32
}

// CHECK-LABEL: func.func @a_barrier_is_not_copied
// CHECK:         gpu.barrier
// CHECK-NOT:     gpu.barrier
func.func @a_barrier_is_not_copied(%n: i32, %p: !mem.ptr<global>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^header(%c0 : i32)
^header(%k: i32):
  gpu.barrier
  %more = arith.cmpi slt, %k, %n : i32
  cf.cond_br %more, ^body, ^exit
^body:
  mem.store %k, %p align 4 : i32, !mem.ptr<global>
  %next = arith.addi %k, %c1 : i32
  cf.br ^header(%next : i32) {target.unroll = 4 : i64}
^exit:
  return
}
