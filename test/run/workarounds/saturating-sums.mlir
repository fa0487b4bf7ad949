// Unsigned 64-bit sums and differences that saturate, with a maximum, a minimum, a branch and a flag.

// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/pairs.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %{run} --device=interp -p 'builtin.module(respell-saturation)' | FileCheck %s
// RUN: %if vulkan %{ %{run} --device=vulkan --features=+saturating-sums | FileCheck %s %}

// CHECK:      out: i64
// CHECK-SAME: 2, 0, 0, 9223372036854775807, 0
// CHECK-SAME: 12, 12, 10, -1, -2
// CHECK-SAME: 0, 2, 0, 0, -2
// CHECK-SAME: 6, 4, 4, -2, 0

func.func @k(%x: memref<5xi64>, %y: memref<5xi64>, %out: memref<4x5xi64>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %a = memref.load %x[%i] : memref<5xi64>
  %b = memref.load %y[%i] : memref<5xi64>
  %zero = arith.constant 0 : i64
  %ones = arith.constant -1 : i64
  %larger = arith.maxui %a, %b : i64
  %0 = arith.subi %larger, %b : i64
  %room = arith.xori %b, %ones : i64
  %capped = arith.minui %a, %room : i64
  %1 = arith.addi %capped, %b : i64
  %is_positive = arith.cmpi ne, %a, %zero : i64
  %step = arith.extui %is_positive : i1 to i64
  %3 = arith.subi %a, %step : i64
  %is_below = arith.cmpi ult, %b, %a : i64
  cf.cond_br %is_below, ^join(%zero : i64), ^subtract
^subtract:
  %difference = arith.subi %b, %a : i64
  cf.br ^join(%difference : i64)
^join(%2: i64):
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
