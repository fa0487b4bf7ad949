// A signed field of 44 bits, compared with a constant.

// REQUIRES: vulkan
// RUN: kopt-run %s --launch=%S/Inputs/pairs.toml --device=vulkan --features=+signed-fields | FileCheck %s
// CHECK: out: i64[4, 5] = [1, 0, 0, 0, 0,

func.func @k(%x: memref<5xi64>, %y: memref<5xi64>, %out: memref<4x5xi64>) attributes {gpu.kernel} {
  %row = arith.constant 0 : index
  %bound = arith.constant 6 : i44
  %i = gpu.thread_id x
  %word = memref.load %x[%i] : memref<5xi64>
  %field = arith.trunci %word : i64 to i44
  %is_above = arith.cmpi sgt, %field, %bound : i44
  %flag = arith.extui %is_above : i1 to i64
  memref.store %flag, %out[%row, %i] : memref<4x5xi64>
  return
}
