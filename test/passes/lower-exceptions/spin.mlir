// A launch ends although the work-item that the others spin for has thrown.

// DEFINE: %{kernel} = holds_the_lock
// DEFINE: %{run} = sed s/KERNEL/%{kernel}/ %S/Inputs/spin.toml | not kopt-run %s --launch=/dev/stdin
// RUN: %{run} --device=interp 2>&1 | FileCheck %s
// RUN: %{run} --device=host 2>&1 | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl 2>&1 | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan 2>&1 | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda 2>&1 | FileCheck %s %}
// REDEFINE: %{kernel} = never_signals
// RUN: %{run} --device=interp 2>&1 | FileCheck %s
// RUN: %{run} --device=host 2>&1 | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl 2>&1 | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan 2>&1 | FileCheck %s %}
// RUN: %if cuda-gpu %{ %{run} --device=cuda 2>&1 | FileCheck %s %}
// CHECK: raised an exception: error: gave up

// A kernel that cannot throw gets no state to look at.
// RUN: kopt %s --pass-pipeline='builtin.module(mark-spin-loops,lower-exceptions)' | FileCheck %s --check-prefix=IR
// IR: func.func @cannot_throw(%arg0: !mem.ptr<global>, %arg1: i1)

!p = !mem.ptr<global>

// The lock is released inside the loop, as it must be where lanes share a program counter.
func.func @holds_the_lock(%lock: !p, %is_fine: i1) attributes {gpu.kernel} {
  %free = arith.constant 0 : i32
  %taken = arith.constant 1 : i32
  cf.br ^try
^try:
  %old, %won = atomic.cas %lock, %free, %taken acquire device : !p, i32
  cf.cond_br %won, ^locked, ^test
^locked:
  debug.assert %is_fine, "error" "gave up"
  atomic.store %free, %lock release device : i32, !p
  cf.br ^test
^test:
  cf.cond_br %won, ^done, ^try
^done:
  return
}

func.func @never_signals(%flag: !p, %is_fine: i1) attributes {gpu.kernel} {
  %zero = arith.constant 0 : index
  %set = arith.constant 1 : i32
  %item = gpu.thread_id x
  %is_first = arith.cmpi eq, %item, %zero : index
  cf.cond_br %is_first, ^work, ^wait
^work:
  cf.cond_br %is_fine, ^signal, ^fail
^fail:
  debug.throw "error" "gave up"
^signal:
  atomic.store %set, %flag release device : i32, !p
  cf.br ^wait
^wait:
  %seen = atomic.load %flag acquire device : !p -> i32
  %is_set = arith.cmpi eq, %seen, %set : i32
  cf.cond_br %is_set, ^done, ^wait
^done:
  return
}

func.func @cannot_throw(%flag: !p, %is_fine: i1) attributes {gpu.kernel} {
  %set = arith.constant 1 : i32
  cf.br ^wait
^wait:
  %seen = atomic.load %flag acquire device : !p -> i32
  %is_set = arith.cmpi eq, %seen, %set : i32
  cf.cond_br %is_set, ^done, ^wait
^done:
  return
}
