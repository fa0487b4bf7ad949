// A small number times 2^31, as a shift and as a product; and times the factors around that.

// REQUIRES: vulkan
// RUN: kopt-run %s --launch=%S/Inputs/wide-products.toml --device=vulkan --features=+wide-products | FileCheck %s
// CHECK: out: i64[4] = [2147483648, 2147483648, 2147483649, 4294967295]

func.func @k(%out: memref<4xi64>, %zero: i64) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %narrow = arith.index_castui %id : index to i32
  %x = arith.extsi %narrow : i32 to i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %amount = arith.constant 31 : i64
  %exact = arith.constant 0x80000000 : i64
  %above = arith.constant 0x80000001 : i64
  %top = arith.constant 0xffffffff : i64
  %a = arith.shli %x, %amount : i64
  %b = arith.muli %x, %exact : i64
  %c = arith.muli %x, %above : i64
  %d = arith.muli %x, %top : i64
  %is_second = arith.cmpi ugt, %x, %zero : i64
  scf.if %is_second {
    memref.store %a, %out[%c0] : memref<4xi64>
    memref.store %b, %out[%c1] : memref<4xi64>
    memref.store %c, %out[%c2] : memref<4xi64>
    memref.store %d, %out[%c3] : memref<4xi64>
  }
  return
}
