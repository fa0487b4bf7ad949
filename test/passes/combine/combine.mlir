// RUN: kopt %s --combine | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @packed_halves_come_apart
// CHECK-NEXT: return %arg0, %arg1
func.func @packed_halves_come_apart(%a: i32, %b: i32) -> (i32, i32) {
  %c32 = arith.constant 32 : i64
  %low = arith.extui %a : i32 to i64
  %wide = arith.extui %b : i32 to i64
  %high = arith.shli %wide, %c32 : i64
  %both = arith.ori %low, %high : i64
  %0 = arith.trunci %both : i64 to i32
  %down = arith.shrui %both, %c32 : i64
  %1 = arith.trunci %down : i64 to i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func.func @slot_is_aligned
// CHECK-NOT: mem.alloca
// CHECK: return %c0_i64
func.func @slot_is_aligned() -> i64 {
  %c7 = arith.constant 7 : i64
  %slot = mem.alloca 8 align 8
  %number = mem.to_int %slot : !mem.ptr<private>
  %0 = arith.andi %number, %c7 : i64
  return %0 : i64
}

// CHECK-LABEL: func.func @store_reaches_a_load_past_a_neighbour
// CHECK-NOT: mem.load
// CHECK: return %arg1
func.func @store_reaches_a_load_past_a_neighbour(%p: !global, %x: i32, %y: i32) -> i32 {
  %c4 = arith.constant 4 : i64
  %next = mem.offset %p, %c4 : !global
  mem.store %x, %p align 4 : i32, !global
  mem.store %y, %next align 4 : i32, !global
  %0 = mem.load %p align 4 : !global -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @other_pointer_or_barrier_comes_between
// CHECK-COUNT-2: mem.load
func.func @other_pointer_or_barrier_comes_between(%p: !global, %q: !global, %x: i32, %c: i1) -> (i32, i32) {
  mem.store %x, %p align 4 : i32, !global
  cf.cond_br %c, ^write, ^join
^write:
  mem.store %x, %q align 4 : i32, !global
  cf.br ^join
^join:
  %0 = mem.load %p align 4 : !global -> i32
  gpu.barrier
  %1 = mem.load %p align 4 : !global -> i32
  return %0, %1 : i32, i32
}

mem.global @table constant 8 align 4 readonly = "\01\00\00\00\02"
mem.global @counter global 4 align 4 = "\01"

// CHECK-LABEL: func.func @only_a_constant_global_is_read
// CHECK: %[[LOADED:.*]] = mem.load
// CHECK: return %c2_i32, %[[LOADED]]
func.func @only_a_constant_global_is_read() -> (i32, i32) {
  %c4 = arith.constant 4 : i64
  %table = mem.address_of @table : !mem.ptr<constant>
  %second = mem.offset %table, %c4 : !mem.ptr<constant>
  %0 = mem.load %second align 4 : !mem.ptr<constant> -> i32
  %counter = mem.address_of @counter : !global
  %1 = mem.load %counter align 4 : !global -> i32
  return %0, %1 : i32, i32
}
