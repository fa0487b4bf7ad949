// RUN: kopt %s --host-cut-long-segments=length=3 | FileCheck %s --implicit-check-not=gpu.barrier

// CHECK-LABEL: func.func @long
// CHECK-COUNT-2: arith.muli
// CHECK-NEXT:    gpu.barrier
// CHECK-NEXT:    arith.muli
func.func @long(%p: !mem.ptr<global>, %x: i32) attributes {gpu.kernel} {
  %0 = arith.muli %x, %x : i32
  %1 = arith.muli %0, %0 : i32
  %2 = arith.muli %1, %1 : i32
  %3 = arith.muli %2, %2 : i32
  %4 = arith.muli %3, %3 : i32
  mem.store %4, %p align 4 : i32, !mem.ptr<global>
  return
}

// Each work-item would need a slot of its own.
// CHECK-LABEL: func.func @with_a_slot
func.func @with_a_slot(%x: i32) attributes {gpu.kernel} {
  %p = mem.alloca 4 align 4
  %0 = arith.muli %x, %x : i32
  %1 = arith.muli %0, %0 : i32
  %2 = arith.muli %1, %1 : i32
  %3 = arith.muli %2, %2 : i32
  mem.store %3, %p align 4 : i32, !mem.ptr<private>
  return
}
