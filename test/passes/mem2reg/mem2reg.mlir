// RUN: kopt %s --mem2reg | FileCheck %s

// CHECK-LABEL: func.func @only_a_join_that_is_read_gets_an_argument
// CHECK-NOT: alloca
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : f32)
// CHECK: cf.br ^bb2(%arg2 : f32)
// CHECK: ^bb2(%[[R:[0-9]+]]: f32):
// CHECK: return %[[R]]
func.func @only_a_join_that_is_read_gets_an_argument(%c: i1, %a: f32, %b: f32) -> f32 {
  %read = memref.alloca() : memref<f32>
  %unread = memref.alloca() : memref<f32>
  memref.store %a, %read[] : memref<f32>
  cf.cond_br %c, ^yes, ^end
^yes:
  memref.store %b, %read[] : memref<f32>
  memref.store %b, %unread[] : memref<f32>
  cf.br ^end
^end:
  %0 = memref.load %read[] : memref<f32>
  return %0 : f32
}

// CHECK-LABEL: func.func @address_kept_in_another_slot
// CHECK-NEXT: return %arg0
func.func @address_kept_in_another_slot(%x: i32) -> i32 {
  %value = mem.alloca 4 align 4
  %holder = mem.alloca 8 align 8
  mem.store %value, %holder align 8 : !mem.ptr<private>, !mem.ptr<private>
  %p = mem.load %holder align 8 : !mem.ptr<private> -> !mem.ptr<private>
  mem.store %x, %p align 4 : i32, !mem.ptr<private>
  %0 = mem.load %value align 4 : !mem.ptr<private> -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @volatile_slot_stays
// CHECK: mem.alloca
func.func @volatile_slot_stays() -> i32 {
  %slot = mem.alloca 4 align 4
  %0 = mem.load %slot align 4 flags<volatile> : !mem.ptr<private> -> i32
  return %0 : i32
}
