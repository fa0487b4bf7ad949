// A number that is rounded to f16 stays rounded when it is widened again.

// REQUIRES: vulkan
// RUN: kopt-run %s --launch=%S/Inputs/half-roundings.toml --device=vulkan --features=+half-roundings | FileCheck %s
// CHECK: x: f32[3] = [1.0, 2048.0, inf]

func.func @k(%x: memref<3xf32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %single = memref.load %x[%i] : memref<3xf32>
  %half = arith.truncf %single : f32 to f16
  %back = arith.extf %half : f16 to f32
  memref.store %back, %x[%i] : memref<3xf32>
  return
}
