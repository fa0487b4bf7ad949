// The negation of a subnormal number, as it is compiled for a device that may flush.

// RUN: %if vulkan %{ kopt-run %s --launch=%S/Inputs/sign-flips.toml --device=vulkan \
// RUN:   --features=-denormals-with-f16,+sign-flips | FileCheck %s %}
// RUN: kopt-run %s --launch=%S/Inputs/sign-flips.toml --device=interp -p 'builtin.module(hide-sign-flips)' | FileCheck %s

// CHECK: x: f32[2] = [-1e-40, 2.0]

func.func @k(%x: memref<2xf32>, %y: memref<2xf32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %value = memref.load %x[%i] : memref<2xf32>
  %negated = arith.negf %value : f32
  memref.store %negated, %x[%i] : memref<2xf32>
  %square = arith.mulf %value, %value : f32
  memref.store %square, %y[%i] : memref<2xf32>
  return
}
