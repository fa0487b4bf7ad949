// RUN: kopt %s --sroa | FileCheck %s --implicit-check-not=mem.alloca

!private = !mem.ptr<private>
!generic = !mem.ptr<generic>
!global = !mem.ptr<global>

// CHECK-LABEL: func.func @memref_splits
// CHECK: memref.alloca() : memref<i32>
func.func @memref_splits(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<4xi32>
  memref.store %x, %m[%c1] : memref<4xi32>
  %0 = memref.load %m[%c1] : memref<4xi32>
  return %0 : i32
}

// CHECK-LABEL: func.func @pointer_keeps_its_type_through_copies
// CHECK-NEXT: arith.constant 8
// CHECK-NEXT: mem.offset
// CHECK-NEXT: %[[P:.*]] = mem.load {{.*}} -> !mem.ptr<global>
// CHECK-NEXT: return %[[P]]
func.func @pointer_keeps_its_type_through_copies(%from: !global) -> !global {
  %c8 = arith.constant 8 : i64
  %c16 = arith.constant 16 : i64
  %a = mem.alloca 16 align 8
  %b = mem.alloca 16 align 8
  mem.copy %from to %a, %c16 align 8 : !global to !private
  mem.copy %a to %b, %c16 align 8 : !private to !private
  %field = mem.offset %b, %c8 : !private
  %0 = mem.load %field align 8 : !private -> !global
  return %0 : !global
}

// CHECK-LABEL: func.func @high_half_of_a_float
// CHECK: arith.bitcast %arg0 : f32 to i32
// CHECK: arith.shrui
// CHECK: arith.trunci {{.*}} to i16
func.func @high_half_of_a_float(%x: f32) -> i16 {
  %c2 = arith.constant 2 : i64
  %slot = mem.alloca 4 align 4
  mem.store %x, %slot align 4 : f32, !private
  %high = mem.offset %slot, %c2 : !private
  %0 = mem.load %high align 2 : !private -> i16
  return %0 : i16
}

// CHECK-LABEL: func.func @choice_of_two_fields
// CHECK-NOT: mem.load
// CHECK: arith.select
func.func @choice_of_two_fields(%c: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i8
  %c4 = arith.constant 4 : i64
  %c100 = arith.constant 100 : i64
  %c104 = arith.constant 104 : i64
  %slot = mem.alloca 104 align 4
  mem.fill %slot, %c0, %c104 align 4 : !private
  %a = mem.offset %slot, %c4 : !private
  %b = mem.offset %slot, %c100 : !private
  %p = arith.select %c, %a, %b : !private
  mem.store %x, %p align 4 : i32, !private
  %0 = mem.load %a align 4 : !private -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @slot_or_other_memory
// CHECK: cf.cond_br %arg0
// CHECK: mem.load %arg2
func.func @slot_or_other_memory(%c: i1, %x: f32, %other: !generic) -> f32 {
  %slot = mem.alloca 4 align 4
  mem.store %x, %slot align 4 : f32, !private
  %local = mem.cast %slot : !private to !generic
  %p = arith.select %c, %local, %other : !generic
  %0 = mem.load %p align 4 : !generic -> f32
  return %0 : f32
}

// CHECK-LABEL: func.func @small_array_at_a_run_time_index
// CHECK-COUNT-2: arith.select
func.func @small_array_at_a_run_time_index(%from: !global, %bytes: i64) -> f32 {
  %c12 = arith.constant 12 : i64
  %slot = mem.alloca 12 align 4
  mem.copy %from to %slot, %c12 align 4 : !global to !private
  %p = mem.offset %slot, %bytes : !private
  %0 = mem.load %p align 4 : !private -> f32
  return %0 : f32
}

// CHECK-LABEL: func.func @large_array_stays
// CHECK: mem.alloca 400
func.func @large_array_stays(%from: !global, %bytes: i64) -> f32 {
  %c400 = arith.constant 400 : i64
  %slot = mem.alloca 400 align 4
  mem.copy %from to %slot, %c400 align 4 : !global to !private
  %p = mem.offset %slot, %bytes : !private
  %0 = mem.load %p align 4 : !private -> f32
  return %0 : f32
}

// CHECK-LABEL: func.func @copy_of_a_parameter_is_read_in_place
// CHECK: mem.load {{.*}} : !mem.ptr<param> -> f32
func.func @copy_of_a_parameter_is_read_in_place(%from: !mem.ptr<param>, %bytes: i64) -> f32 {
  %c400 = arith.constant 400 : i64
  %slot = mem.alloca 400 align 4
  mem.copy %from to %slot, %c400 align 4 : !mem.ptr<param> to !private
  %p = mem.offset %slot, %bytes : !private
  %0 = mem.load %p align 4 : !private -> f32
  return %0 : f32
}

// CHECK-LABEL: func.func @escaping_slot_stays
// CHECK: mem.alloca 8
func.func @escaping_slot_stays(%to: !global) {
  %slot = mem.alloca 8 align 4
  mem.store %slot, %to align 8 : !private, !global
  return
}
