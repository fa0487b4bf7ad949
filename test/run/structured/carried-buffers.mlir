// Each iteration makes a buffer of its own while the last one's is still read, and a buffer gets the alignment that it asks for.
// RUN: kopt-run %s --launch=%S/Inputs/carried-buffers.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/carried-buffers.toml --device=host | FileCheck %s
// CHECK: out: i64[2] = [2, 0]

func.func @k(%out: memref<2xi64>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %first = memref.alloca() : memref<i64>
  memref.store %zero, %first[] : memref<i64>
  cf.br ^loop(%first, %one : memref<i64>, i64)
^loop(%last: memref<i64>, %count: i64):
  %own = memref.alloca() : memref<i64>
  memref.store %count, %own[] : memref<i64>
  %earlier = memref.load %last[] : memref<i64>
  %next = arith.addi %count, %one : i64
  %again = arith.cmpi ult, %count, %three : i64
  cf.cond_br %again, ^loop(%own, %next : memref<i64>, i64), ^done
^done:
  memref.store %earlier, %out[%c0] : memref<2xi64>
  %wide = memref.alloc() {alignment = 128} : memref<4xi64>
  %address = memref.extract_aligned_pointer_as_index %wide : memref<4xi64> -> index
  %c128 = arith.constant 128 : index
  %rest = arith.remui %address, %c128 : index
  %misalignment = arith.index_cast %rest : index to i64
  memref.store %misalignment, %out[%c1] : memref<2xi64>
  return
}
