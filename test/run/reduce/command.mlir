// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-reduce %s -o %t.mlir --match="division by zero" -- kopt-run {} --device=interp --launch=%t.toml 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PROGRESS
// RUN: FileCheck %s --implicit-check-not=scf. --implicit-check-not=memref.load < %t.mlir

// PROGRESS: 11 ops at the start
// PROGRESS: ops after {{[0-9]+}} tests
// PROGRESS: reduced from 11 to {{[3-7]}} ops
// CHECK: arith.divui

// RUN: rm -f %t.none
// RUN: not kopt-reduce %s -o %t.none -- kopt 2>&1 | FileCheck %s --check-prefix=FINE
// RUN: not ls %t.none
// FINE: error: there is nothing to reduce: the command succeeds

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %one = arith.constant 1 : i32
  %old = memref.load %x[%id] : memref<8xi32>
  %small = arith.cmpi slt, %old, %one : i32
  scf.if %small {
    %square = arith.muli %old, %old : i32
    %quotient = arith.divui %one, %square : i32
    memref.store %quotient, %x[%id] : memref<8xi32>
  }
  return
}
