// RUN: kopt %s --gather-barriers | FileCheck %s

// CHECK-LABEL:   func.func @values_that_follow_each_other_share_a_slot
// CHECK-COUNT-1:   mem.alloca
// CHECK-NOT:       mem.alloca
// CHECK-LABEL:   func.func @value_from_before_a_loop_lives_through_it
// CHECK-COUNT-2:   mem.alloca
func.func @values_that_follow_each_other_share_a_slot(%p: !mem.ptr<global>, %n: index) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %past = arith.cmpi uge, %id, %n : index
  cf.cond_br %past, ^leave, ^work
^work:
  %first = mem.load %p align 4 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %first, %p align 4 : i32, !mem.ptr<global>
  %second = mem.load %p align 4 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %second, %p align 4 : i32, !mem.ptr<global>
  cf.br ^leave
^leave:
  return
}

func.func @value_from_before_a_loop_lives_through_it(%p: !mem.ptr<global>, %n: index) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %first = mem.load %p align 4 : !mem.ptr<global> -> i32
  cf.br ^loop
^loop:
  gpu.barrier
  mem.store %first, %p align 4 : i32, !mem.ptr<global>
  %second = mem.load %p align 4 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %second, %p align 4 : i32, !mem.ptr<global>
  %again = arith.cmpi uge, %id, %n : index
  cf.cond_br %again, ^loop, ^leave
^leave:
  return
}
