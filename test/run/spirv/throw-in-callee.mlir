// A throw in a function that stays a call is reported with the call that led to it.

// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// DEFINE: %{run} = not kopt-run %s --launch=%t.toml
// RUN: %{run} --device=interp 2>&1 | FileCheck %s
// RUN: %{run} --device=host 2>&1 | FileCheck %s
// RUN: %if vulkan %{ %{run} --device=vulkan 2>&1 | FileCheck %s %}
// RUN: %if opencl %{ %{run} --device=opencl 2>&1 | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda 2>&1 | FileCheck %s %}

// CHECK: too large
// CHECK: check.c:1
// CHECK-NOT: :10
// CHECK: twice.c:20
// CHECK-NOT: :10
// CHECK: kernel.c:20

func.func private @check(%n: i32) attributes {no_inline} {
  %limit = arith.constant 10 : i32
  %is_small = arith.cmpi ult, %n, %limit : i32
  debug.assert %is_small, "assertion" "too large" loc("check.c":1:1)
  return
}

func.func private @twice(%n: i32) -> i32 attributes {no_inline} {
  call @check(%n) : (i32) -> () loc("twice.c":10:1)
  %twice = arith.addi %n, %n : i32
  call @check(%twice) : (i32) -> () loc("twice.c":20:1)
  return %twice : i32
}

func.func @k(%x: !mem.ptr<global>) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %n = arith.index_cast %id : index to i32
  %first = call @twice(%n) : (i32) -> i32 loc("kernel.c":10:1)
  %second = call @twice(%first) : (i32) -> i32 loc("kernel.c":20:1)
  return
}
