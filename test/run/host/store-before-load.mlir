// Within one work-item, a load sees the stores before it, although they could be joined with a later one.
// RUN: kopt-run %s --launch=%S/Inputs/store-before-load.toml --device=host | FileCheck %s

// CHECK: seen: i64[8] = [5, 5, 5, 5, 5, 5, 5, 5]
func.func @run(%rows: memref<8x4xi64>, %seen: memref<8xi64>, %column: index) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i64
  %item = gpu.thread_id x
  memref.store %five, %rows[%item, %c0] : memref<8x4xi64>
  memref.store %five, %rows[%item, %c1] : memref<8x4xi64>
  memref.store %five, %rows[%item, %c2] : memref<8x4xi64>
  %loaded = memref.load %rows[%item, %column] : memref<8x4xi64>
  memref.store %loaded, %rows[%item, %c3] : memref<8x4xi64>
  memref.store %loaded, %seen[%item] : memref<8xi64>
  return
}
