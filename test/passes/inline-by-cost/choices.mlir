// RUN: kopt %s --split-input-file --inline-by-cost='small=1 max-added=6' | FileCheck %s

// CHECK-NOT:   @small
// CHECK:       func.func private @large({{.*}} attributes {no_inline}
// CHECK-NOT:   @large_but_called_twice
// CHECK-LABEL: func.func @by_size
// CHECK-COUNT-3: call @large(
// CHECK-NOT:     call
func.func private @small(%x: i32) -> i32 {
  return %x : i32
}
func.func private @large(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  %1 = arith.divui %0, %x : i32
  %2 = arith.xori %1, %0 : i32
  return %2 : i32
}
func.func private @large_but_called_twice(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  %1 = arith.divui %0, %x : i32
  %2 = arith.xori %1, %0 : i32
  return %2 : i32
}
func.func @by_size(%x: i32) -> i32 {
  %0 = call @small(%x) : (i32) -> i32
  %1 = call @large(%0) : (i32) -> i32
  %2 = call @large(%1) : (i32) -> i32
  %3 = call @large(%2) : (i32) -> i32
  %4 = call @large_but_called_twice(%3) : (i32) -> i32
  %5 = call @large_but_called_twice(%4) : (i32) -> i32
  return %5 : i32
}

// -----

// CHECK-LABEL: func.func @size_counts_once_clean
// CHECK-NEXT:    return %arg0
func.func private @shrinks(%x: i32) -> i32 {
  %slot = mem.alloca 4 align 4
  mem.store %x, %slot align 4 : i32, !mem.ptr<private>
  %0 = mem.load %slot align 4 : !mem.ptr<private> -> i32
  return %0 : i32
}
func.func @size_counts_once_clean(%x: i32) -> i32 {
  %0 = call @shrinks(%x) : (i32) -> i32
  %1 = call @shrinks(%0) : (i32) -> i32
  %2 = call @shrinks(%1) : (i32) -> i32
  return %2 : i32
}

// -----

// CHECK-LABEL: func.func @no_inline_yields_to_a_barrier
// CHECK-NEXT:    call @asks
// CHECK-NEXT:    gpu.barrier
func.func private @asks(%p: !mem.ptr<generic>) attributes {no_inline} {
  return
}
func.func private @waits() attributes {no_inline} {
  gpu.barrier
  return
}
func.func private @calls_one_that_waits() attributes {no_inline} {
  call @waits() {no_inline} : () -> ()
  return
}
func.func @no_inline_yields_to_a_barrier(%p: !mem.ptr<generic>) {
  call @asks(%p) : (!mem.ptr<generic>) -> ()
  call @calls_one_that_waits() : () -> ()
  return
}

// -----

// CHECK-LABEL: func.func @objects_are_followed
// CHECK-NOT:     call
func.func private @asks(%p: !mem.ptr<generic>) attributes {no_inline} {
  return
}
func.func @objects_are_followed(%size: i64) {
  %object = mem.new %size
  call @asks(%object) : (!mem.ptr<generic>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @large_slots_start_anew
// CHECK:         %[[SLOT:.*]] = mem.alloca 128
// CHECK-NEXT:    mem.lifetime_start %[[SLOT]]
func.func private @scratch(%at: i64) -> i8 {
  %slot = mem.alloca 128 align 1
  %p = mem.offset %slot, %at : !mem.ptr<private>
  %x = mem.load %p align 1 : !mem.ptr<private> -> i8
  return %x : i8
}
func.func @large_slots_start_anew(%at: i64) -> i8 {
  %x = call @scratch(%at) : (i64) -> i8
  return %x : i8
}
