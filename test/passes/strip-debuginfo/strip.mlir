// RUN: kopt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --implicit-check-not=a.jl

// CHECK: func.func @f(%arg0: i32 loc(unknown))
// CHECK: arith.addi %arg0, %arg0 : i32 loc(unknown)
func.func @f(%x: i32 loc("a.jl":1:1)) -> i32 {
  %0 = arith.addi %x, %x : i32 loc("a.jl":2:1)
  return %0 : i32
} loc("a.jl":1:1)
