// Byte swaps in 16 and in 32 bits, a bit reversal and a count of trailing zeros, all of 16-bit numbers.

// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/pairs.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %{run} --device=interp -p 'builtin.module(hide-short-idioms)' | FileCheck %s
// RUN: %if vulkan %{ %{run} --device=vulkan --features=+short-idioms | FileCheck %s %}

// CHECK:      out: i64
// CHECK-SAME: 1792, 1280, 1280, 65535, 0
// CHECK-SAME: 1280, 1792, 1280, 0, 65279
// CHECK-SAME: 57344, 40960, 40960, 65535, 0
// CHECK-SAME: 0, 0, 0, 0, 16

func.func @k(%x: memref<5xi64>, %y: memref<5xi64>, %out: memref<4x5xi64>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %a = memref.load %x[%i] : memref<5xi64>
  %b = memref.load %y[%i] : memref<5xi64>
  %eight = arith.constant 8 : i16
  %short = arith.trunci %a : i64 to i16
  %raised = arith.shli %short, %eight : i16
  %lowered = arith.shrui %short, %eight : i16
  %swapped = arith.ori %raised, %lowered : i16
  %0 = arith.extui %swapped : i16 to i64
  %byte = arith.constant 256 : i32
  %other = arith.trunci %b : i64 to i16
  %wide = arith.extui %other : i16 to i32
  %high = arith.muli %wide, %byte : i32
  %low = arith.divui %wide, %byte : i32
  %sum = arith.addi %high, %low : i32
  %narrowed = arith.trunci %sum : i32 to i16
  %1 = arith.extui %narrowed : i16 to i64
  %reversed = num.bitreverse %short : i16
  %2 = arith.extui %reversed : i16 to i64
  %zeros = math.cttz %short : i16
  %3 = arith.extui %zeros : i16 to i64
  %row0 = arith.constant 0 : index
  memref.store %0, %out[%row0, %i] : memref<4x5xi64>
  %row1 = arith.constant 1 : index
  memref.store %1, %out[%row1, %i] : memref<4x5xi64>
  %row2 = arith.constant 2 : index
  memref.store %2, %out[%row2, %i] : memref<4x5xi64>
  %row3 = arith.constant 3 : index
  memref.store %3, %out[%row3, %i] : memref<4x5xi64>
  return
}
