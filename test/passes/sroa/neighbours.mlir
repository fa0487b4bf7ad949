// Bytes that an access does not touch stay as they are, and do not become poison.
// RUN: kopt %s --sroa | FileCheck %s

!private = !mem.ptr<private>
!global = !mem.ptr<global>
!constant = !mem.ptr<constant>

// CHECK-LABEL: func.func @number_in_half_of_an_unwritten_pointer
// CHECK-NOT: poison
// CHECK: return
func.func @number_in_half_of_an_unwritten_pointer(%p: !global, %x: i32, %c: i1) -> i32 {
  %slot = mem.alloca 8 align 8
  cf.cond_br %c, ^pointer, ^number
^pointer:
  mem.store %p, %slot align 8 : !global, !private
  cf.br ^join
^number:
  mem.store %x, %slot align 4 : i32, !private
  cf.br ^join
^join:
  %0 = mem.load %slot align 4 : !private -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @halves_of_a_float_are_frozen_once
// CHECK-COUNT-3: num.freeze
// CHECK-NOT: num.freeze
func.func @halves_of_a_float_are_frozen_once(%d: f64, %x: i16, %y: i32) -> f64 {
  %c4 = arith.constant 4 : i64
  %slot = mem.alloca 8 align 8
  %high = mem.offset %slot, %c4 : !private
  mem.store %d, %slot align 8 : f64, !private
  mem.store %x, %slot align 2 : i16, !private
  mem.store %y, %high align 4 : i32, !private
  %0 = mem.load %slot align 8 : !private -> f64
  return %0 : f64
}

// CHECK-LABEL: func.func @indexed_flag_beside_a_byte
// CHECK: mem.alloca 2
func.func @indexed_flag_beside_a_byte(%byte: i8, %flag: i1, %bytes: i64) -> i8 {
  %slot = mem.alloca 2 align 1
  %p = mem.offset %slot, %bytes : !private
  mem.store %byte, %slot align 1 : i8, !private
  mem.store %flag, %p align 1 : i1, !private
  %0 = mem.load %slot align 1 : !private -> i8
  return %0 : i8
}

// CHECK-LABEL: func.func @indexed_flag_among_flags
// CHECK-NOT: mem.alloca
// CHECK: arith.select
func.func @indexed_flag_among_flags(%first: i1, %flag: i1, %bytes: i64) -> i1 {
  %slot = mem.alloca 2 align 1
  %p = mem.offset %slot, %bytes : !private
  mem.store %first, %slot align 1 : i1, !private
  mem.store %flag, %p align 1 : i1, !private
  %0 = mem.load %slot align 1 : !private -> i1
  return %0 : i1
}

// CHECK-LABEL: func.func @indexed_word_beside_a_half_that_may_be_poison
// CHECK: mem.alloca 16
func.func @indexed_word_beside_a_half_that_may_be_poison(%x: i32, %y: i32, %word: i64, %bytes: i64) -> i32 {
  %c4 = arith.constant 4 : i64
  %slot = mem.alloca 16 align 8
  %high = mem.offset %slot, %c4 : !private
  %p = mem.offset %slot, %bytes : !private
  mem.store %x, %slot align 4 : i32, !private
  mem.store %y, %high align 4 : i32, !private
  mem.store %word, %p align 8 : i64, !private
  %0 = mem.load %slot align 4 : !private -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @source_that_may_be_null_is_not_read
// CHECK: mem.load {{.*}} : !mem.ptr<private> -> i32
func.func @source_that_may_be_null_is_not_read(%from: !constant, %bytes: i64, %is_given: i1, %x: i32) -> i32 {
  %c400 = arith.constant 400 : i64
  %slot = mem.alloca 400 align 4
  cf.cond_br %is_given, ^copy, ^join
^copy:
  mem.copy %from to %slot, %c400 align 4 : !constant to !private
  cf.br ^join
^join:
  %p = mem.offset %slot, %bytes : !private
  %0 = mem.load %p align 4 : !private -> i32
  %1 = arith.select %is_given, %0, %x : i32
  return %1 : i32
}

// CHECK-LABEL: func.func @work_items_do_not_come_to_share_a_slot
// CHECK-NEXT: gpu.launch
// CHECK-NEXT: mem.alloca
func.func @work_items_do_not_come_to_share_a_slot(%n: index, %out: !global) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%x, %y, %z) in (%sx = %n, %sy = %n, %sz = %n) {
    %slot = mem.alloca 8 align 8
    mem.store %x, %slot align 8 : index, !private
    %0 = mem.load %slot align 8 : !private -> i32
    mem.store %0, %out align 4 : i32, !global
    gpu.terminator
  }
  return
}

// It also runs after `legalize-wide-int`, so it must not bring odd widths back.
// CHECK-LABEL: func.func @seven_bytes_of_a_float
// CHECK-NOT: i56
// CHECK: return
func.func @seven_bytes_of_a_float(%d: f64, %to: !global) -> i64 {
  %c1 = arith.constant 1 : i64
  %c7 = arith.constant 7 : i64
  %slot = mem.alloca 16 align 8
  %p = mem.offset %slot, %c1 : !private
  mem.store %d, %slot align 8 : f64, !private
  mem.copy %p to %to, %c7 align 1 : !private to !global
  %0 = mem.load %p align 1 : !private -> i64
  return %0 : i64
}
