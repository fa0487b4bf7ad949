// RUN: kopt %s --pass-pipeline='builtin.module(yield-in-spin-loops)' | FileCheck %s
// RUN: kopt %s --target=amdgpu --only=spins --emit=asm | FileCheck %s --check-prefix=AMDGPU

// DEFINE: %{run} = sed s/KERNEL/spins/ %root/test/passes/lower-exceptions/Inputs/spin.toml \
// DEFINE:   | kopt-run %s --launch=/dev/stdin
// RUN: %{run} --device=interp --yield-in-spin-loops | FileCheck %s --check-prefix=RESULT
// The lanes of a Vulkan subgroup share a program counter, as those of AMD's GPUs do.
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s --check-prefix=RESULT %}
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s --check-prefix=RESULT %}
// RESULT: word: i32[1] = [120]

!p = !mem.ptr<global>

// Bit 0 is a lock, and the others count.
// CHECK-LABEL: @spins
// CHECK:         cf.switch
// CHECK:         atomic.pause
// CHECK:         gpu.barrier
// AMDGPU:        s_barrier
func.func @spins(%word: !p, %unused: i1) attributes {gpu.kernel} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^try
^try:
  %old = atomic.rmw or %word, %one acquire device : !p, i32
  %bit = arith.andi %old, %one : i32
  %won = arith.cmpi eq, %bit, %zero : i32
  cf.cond_br %won, ^locked, ^again
^again:
  atomic.pause
  cf.br ^try
^locked:
  %held = atomic.rmw add %word, %one release device : !p, i32
  return
}

// The lanes have to reach the ballot together.
// CHECK-LABEL: @has_a_ballot
// CHECK-NOT:     cf.switch
func.func @has_a_ballot(%word: !p, %condition: i1) attributes {gpu.kernel} {
  atomic.pause
  %mask = subgroup.ballot %condition
  mem.store %mask, %word align 8 : i64, !p
  return
}
