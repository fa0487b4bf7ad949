// Ops of an outside dialect touch memory and other lanes, under the sanitizer.
// RUN: sed s/KERNEL/products/ %S/effects.toml > %t.toml
// RUN: dual-run %s --launch=%t.toml --device=interp | FileCheck %s
// RUN: dual-run %s --launch=%t.toml --device=host --lower-dual --check-passes | FileCheck %s
// RUN: sed s/KERNEL/past_the_end/ %S/effects.toml > %t.toml
// RUN: not dual-run %s --launch=%t.toml --device=interp 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: sed s/KERNEL/same_row/ %S/effects.toml > %t.toml
// RUN: not dual-run %s --launch=%t.toml --device=interp 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: sed s/KERNEL/absent_partner/ %S/effects.toml > %t.toml
// RUN: not dual-run %s --launch=%t.toml --device=interp 2>&1 | FileCheck %s --check-prefix=POISON

// CHECK: x: f32[4, 2] = [3.0, 10.0, 3.0, 10.0, 35.0, 82.0, 35.0, 82.0]
func.func @products(%x: memref<?x2xf32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %neighbour = arith.constant 1 : i32
  %own = dual.load %x[%i] : memref<?x2xf32>
  %other = dual.swap %own, %neighbour
  %product = dual.mul %own, %other
  dual.store %product, %x[%i] : memref<?x2xf32>
  return
}

func.func @past_the_end(%x: memref<?x2xf32>) attributes {gpu.kernel} {
  %i = gpu.block_dim x
  // BOUNDS: index 4 is out of bounds for a dimension of size 4 of buffer `x`
  // BOUNDS: effects.mlir:[[@LINE+1]]
  %own = dual.load %x[%i] : memref<?x2xf32>
  return
}

func.func @same_row(%x: memref<?x2xf32>) attributes {gpu.kernel} {
  %i = gpu.block_id x
  %one = dual.constant 1.0 : f32 slope 0.0 : f32
  // RACE: data race on byte 0 of buffer `x`
  // RACE: effects.mlir:[[@LINE+1]]
  dual.store %one, %x[%i] : memref<?x2xf32>
  return
}

func.func @absent_partner(%x: memref<?x2xf32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %far = arith.constant 4 : i32
  %own = dual.load %x[%i] : memref<?x2xf32>
  // POISON: a poison value is stored at offset 0 of buffer `x`
  // POISON: it comes from a shuffle from a lane that takes no part
  // POISON-NEXT: effects.mlir:[[@LINE+1]]
  %other = dual.swap %own, %far
  dual.store %other, %x[%i] : memref<?x2xf32>
  return
}
