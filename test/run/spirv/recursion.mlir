// Mutual recursion, with results of two types, a tail call, and a pointer into a caller's frame.

// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// DEFINE: %{run} = kopt-run %s --launch=%t.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %if vulkan %{ %{run} --device=vulkan --check-passes | FileCheck %s %}
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// CHECK: x: i32[8] = [0, 1, 1, 2, 3, 5, 8, 13]

// RUN: %if vulkan %{ not %{run} --device=vulkan --stack-size=64 2>&1 | FileCheck %s --check-prefix=FULL %}
// FULL: the recursion needs more than 64 bytes; raise --stack-size
// FULL: recursion.mlir:{{[0-9]+}}

func.func private @fibonacci(%n: i32) -> i32 {
  %two = arith.constant 2 : i32
  %is_small = arith.cmpi ult, %n, %two : i32
  cf.cond_br %is_small, ^small, ^large
^small:
  return %n : i32
^large:
  %sum = call @sum_of_the_two_before(%n) : (i32) -> i32
  return %sum : i32
}

func.func private @sum_of_the_two_before(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = mem.alloca 4 align 4
  mem.store %zero, %total align 4 : i32, !mem.ptr<private>
  %last = arith.subi %n, %one : i32
  call @add_from(%total, %last, %one) : (!mem.ptr<private>, i32, i32) -> ()
  %sum = mem.load %total align 4 : !mem.ptr<private> -> i32
  return %sum : i32
}

// Adds the numbers n, n - 1, ... n - more.
func.func private @add_from(%total: !mem.ptr<private>, %n: i32, %more: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %has_more = arith.cmpi ne, %more, %zero : i32
  cf.cond_br %has_more, ^others, ^own
^others:
  %before = arith.subi %n, %one : i32
  %fewer = arith.subi %more, %one : i32
  call @add_from(%total, %before, %fewer) : (!mem.ptr<private>, i32, i32) -> ()
  cf.br ^own
^own:
  %term = call @fibonacci(%n) : (i32) -> i32
  %old = mem.load %total align 4 : !mem.ptr<private> -> i32
  %new = arith.addi %old, %term : i32
  mem.store %new, %total align 4 : i32, !mem.ptr<private>
  return
}

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %n = arith.index_cast %id : index to i32
  %number = call @fibonacci(%n) : (i32) -> i32
  memref.store %number, %x[%id] : memref<8xi32>
  return
}
