// RUN: kopt %s --simplify-cfg | FileCheck %s

// CHECK-LABEL: func.func @flag_that_is_tested_at_once_goes
// CHECK: cf.cond_br %arg0
// CHECK-NOT: cf.cond_br
// CHECK: %[[X:.*]] = memref.load
// CHECK-NEXT: memref.store %[[X]]
func.func @flag_that_is_tested_at_once_goes(%c: i1, %from: memref<f32>, %to: memref<f32>, %none: f32) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  cf.cond_br %c, ^some, ^match(%zero, %none : i8, f32)
^some:
  %x = memref.load %from[] : memref<f32>
  cf.br ^match(%one, %x : i8, f32)
^match(%tag: i8, %payload: f32):
  %is_some = arith.cmpi eq, %tag, %one : i8
  cf.cond_br %is_some, ^use, ^end
^use:
  memref.store %payload, %to[] : memref<f32>
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func @barrier_is_not_copied
// CHECK: gpu.barrier
// CHECK-NEXT: cf.cond_br
// CHECK-NOT: gpu.barrier
func.func @barrier_is_not_copied(%c: i1, %m: memref<f32>, %x: f32) {
  %true = arith.constant true
  %false = arith.constant false
  cf.cond_br %c, ^first, ^join(%false : i1)
^first:
  memref.store %x, %m[] : memref<f32>
  cf.br ^join(%true : i1)
^join(%flag: i1):
  gpu.barrier
  cf.cond_br %flag, ^second, ^end
^second:
  memref.store %x, %m[] : memref<f32>
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: func.func @cheap_side_becomes_a_select
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.select
func.func @cheap_side_becomes_a_select(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^yes, ^end(%x : i32)
^yes:
  %0 = arith.addi %x, %x : i32
  cf.br ^end(%0 : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @guarded_division_stays
// CHECK-NEXT: cf.cond_br
func.func @guarded_division_stays(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^yes, ^end(%x : i32)
^yes:
  %0 = arith.divsi %x, %y : i32
  cf.br ^end(%0 : i32)
^end(%r: i32):
  return %r : i32
}
