// Loops between all pairs of numbers near the limits. Each also ends after 40 iterations, so those that wrap do too.

// DEFINE: %{run} = kopt-run %t.mlir --launch=%S/Inputs/limits.toml --device=interp
// DEFINE: %{case} =
// DEFINE: %{check} = sed '%{case}' %s > %t.mlir && kopt %t.mlir --replace-signed-exits | grep -q 'cmpi ne' \
// DEFINE:   && %{run} > %t.before && %{run} -p 'builtin.module(replace-signed-exits)' | diff - %t.before

// REDEFINE: %{case} = s/ORDER/slt/; s/STEP/1/
// RUN: %{check}
// REDEFINE: %{case} = s/ORDER/sle/; s/STEP/2/
// RUN: %{check}
// REDEFINE: %{case} = s/ORDER/slt/; s/STEP/0x10000000/
// RUN: %{check}
// REDEFINE: %{case} = s/ORDER/sgt/; s/STEP/-4/
// RUN: %{check}
// REDEFINE: %{case} = s/ORDER/sge/; s/STEP/-0x20000000/
// RUN: %{check}

func.func @k(%numbers: memref<8xi32>, %counts: memref<8x8xi32>) attributes {gpu.kernel} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %most = arith.constant 40 : i32
  %step = arith.constant STEP : i32
  %x = gpu.thread_id x
  %y = gpu.thread_id y
  %start = memref.load %numbers[%x] : memref<8xi32>
  %end = memref.load %numbers[%y] : memref<8xi32>
  cf.br ^test(%start, %zero : i32, i32)
^test(%i: i32, %count: i32):
  %goes_on = arith.cmpi ORDER, %i, %end : i32
  cf.cond_br %goes_on, ^body, ^done
^body:
  %next = arith.addi %i, %step : i32
  %more = arith.addi %count, %one : i32
  %is_spent = arith.cmpi eq, %count, %most : i32
  cf.cond_br %is_spent, ^done, ^test(%next, %more : i32, i32)
^done:
  memref.store %count, %counts[%x, %y] : memref<8x8xi32>
  return
}
