// A load in a branch that no work-item takes is not run, although all would have the same address.

// REQUIRES: vulkan
// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=vulkan | FileCheck %s
// CHECK: x: i32[8] = [123, 123, 123, 123, 123, 123, 123, 123]

// Code that is compiled ahead of time may meet lavapipe too. Other drivers need not pay for it.
// RUN: kopt %s --target=vulkan --emit=bundle -o %t.bundle
// RUN: kopt-run %t.bundle --launch=%t.toml --device=vulkan | FileCheck %s
// RUN: kopt %s --target=vulkan --features=-eager-loads --emit=asm | not grep NumWorkgroups

!global = !mem.ptr<global>
!private = !mem.ptr<private>
!generic = !mem.ptr<generic>

mem.global @zeros global 16 align 8

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %c3 = arith.constant 3 : i32
  %c20 = arith.constant 20 : i32
  %c100 = arith.constant 100 : i32
  %null = mem.constant 0 : !global
  %zeros = mem.address_of @zeros : !global
  %p = mem.load %zeros align 8 : !global -> !global

  // A pointer that is tested for null.
  %is_given = mem.compare ne, %p, %null : !global
  %optional = scf.if %is_given -> i32 {
    %0 = mem.load %p align 4 : !global -> i32
    scf.yield %0 : i32
  } else {
    scf.yield %c100 : i32
  }

  // A list that is empty.
  %end, %length = scf.while (%node = %p, %count = %c20) : (!global, i32) -> (!global, i32) {
    %goes_on = mem.compare ne, %node, %null : !global
    scf.condition(%goes_on) %node, %count : !global, i32
  } do {
  ^bb0(%node: !global, %count: i32):
    %next = mem.load %node align 8 : !global -> !global
    %more = arith.addi %count, %c3 : i32
    scf.yield %next, %more : !global, i32
  }

  // A generic pointer that points into private memory.
  %slot = mem.alloca 4 align 4
  mem.store %c3, %slot align 4 : i32, !private
  %own = mem.cast %slot : !private to !generic
  %other = mem.cast %p : !global to !generic
  %either = arith.select %is_given, %other, %own : !generic
  %kept = mem.load %either align 4 flags<volatile> : !generic -> i32

  %partial = arith.addi %optional, %length : i32
  %sum = arith.addi %partial, %kept : i32
  %id = gpu.global_id x
  memref.store %sum, %x[%id] : memref<8xi32>
  return
}
