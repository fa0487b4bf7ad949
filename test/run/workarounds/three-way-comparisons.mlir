// Three-way comparisons with flags, selects and branches, beside a square root in 64 bits.

// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/pairs.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %{run} --device=interp -p 'builtin.module(respell-three-way)' | FileCheck %s
// RUN: %if vulkan %{ %{run} --device=vulkan --features=+three-way-comparisons | FileCheck %s %}

// CHECK:      out: i64
// CHECK-SAME: 1, -1, 0, 1, 1
// CHECK-SAME: 1, -1, 0, 1, -1
// CHECK-SAME: 1, -1, 0, 1, 1
// CHECK-SAME: 3, 2, 2, 4294967296, 0

func.func @k(%x: memref<5xi64>, %y: memref<5xi64>, %out: memref<4x5xi64>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %a = memref.load %x[%i] : memref<5xi64>
  %b = memref.load %y[%i] : memref<5xi64>
  %minus = arith.constant -1 : i64
  %zero = arith.constant 0 : i64
  %plus = arith.constant 1 : i64
  %is_less = arith.cmpi slt, %a, %b : i64
  %is_greater = arith.cmpi sgt, %a, %b : i64
  %less = arith.extui %is_less : i1 to i64
  %greater = arith.extui %is_greater : i1 to i64
  %0 = arith.subi %greater, %less : i64
  %is_below = arith.cmpi ult, %a, %b : i64
  %is_equal = arith.cmpi eq, %a, %b : i64
  %sign = arith.select %is_below, %minus, %plus : i64
  %1 = arith.select %is_equal, %zero, %sign : i64
  %float = arith.uitofp %a : i64 to f64
  %root = math.sqrt %float : f64
  %whole = math.round %root : f64
  %3 = arith.fptoui %whole : f64 to i64
  cf.cond_br %is_less, ^join(%minus : i64), ^not_less
^not_less:
  cf.cond_br %is_greater, ^join(%plus : i64), ^join(%zero : i64)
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
