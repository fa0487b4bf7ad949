// A loop of more than 65,535 iterations is right, or the device refuses it and says why.

// REQUIRES: vulkan
// RUN: kopt-run %s --launch=%S/Inputs/loop-limit.toml --device=vulkan > %t 2>&1 || true
// RUN: FileCheck %s < %t
// CHECK: {{x: i32\[2\] = \[65537, 551788800\]|ends all loops after 65,535 iterations}}

func.func @k(%x: memref<2xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %n = memref.load %x[%c0] : memref<2xi32>
  %r = scf.for %i = %z to %n step %o iter_args(%h = %z) -> i32 : i32 {
    %a = arith.muli %h, %h : i32
    %b = arith.addi %a, %i : i32
    scf.yield %b : i32
  }
  memref.store %r, %x[%c1] : memref<2xi32>
  return
}
