// A write to a stack slot leaves the bytes beside it as they were, and does not depend on them.
// RUN: kopt-run %s --launch=%S/Inputs/unions.toml --device=interp --check-passes -p 'builtin.module(clean-up)' | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/unions.toml --device=host | FileCheck %s

!global = !mem.ptr<global>
!private = !mem.ptr<private>

// CHECK: number: i32[1] = [45]
func.func @number_or_pointer(%out: !global, %x: i32) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i32
  %slot = mem.alloca 8 align 8
  %is_pointer = arith.cmpi eq, %x, %c0 : i32
  cf.cond_br %is_pointer, ^pointer, ^number
^pointer:
  mem.store %out, %slot align 8 : !global, !private
  cf.br ^join
^number:
  mem.store %x, %slot align 4 : i32, !private
  cf.br ^join
^join:
  %0 = mem.load %slot align 4 : !private -> i32
  mem.store %0, %out align 4 : i32, !global
  return
}

// CHECK: byte: i32[1] = [45]
func.func @flag_beside_a_byte(%out: !global, %x: i32, %bytes: i64) attributes {gpu.kernel} {
  %true = arith.constant true
  %slot = mem.alloca 2 align 1
  %byte = arith.trunci %x : i32 to i8
  %p = mem.offset %slot, %bytes : !private
  mem.store %byte, %slot align 1 : i8, !private
  mem.store %true, %p align 1 : i1, !private
  %0 = mem.load %slot align 1 : !private -> i8
  %1 = arith.extui %0 : i8 to i32
  mem.store %1, %out align 4 : i32, !global
  return
}
