// ptxas would end this loop early if it unrolled it.
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX
// RUN: kopt-run %s --launch=%S/Inputs/wide-loop.toml | FileCheck %s
// RUN: %if cuda-gpu %{ kopt-run %s --launch=%S/Inputs/wide-loop.toml --device=cuda | FileCheck %s %}

// PTX:   .pragma "nounroll";
// CHECK: ends: i32[3] = [-1500000000, 1500000000, 364]
func.func @run(%ends: memref<3xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %step = arith.constant 500000000 : i32
  %start = memref.load %ends[%c0] : memref<3xi32>
  %end = memref.load %ends[%c1] : memref<3xi32>
  cf.br ^round(%start, %zero : i32, i32)
^round(%i: i32, %digits: i32):
  %shifted = arith.muli %digits, %three : i32
  %more = arith.addi %shifted, %one : i32
  %next = arith.addi %i, %step : i32
  %again = arith.cmpi slt, %next, %end : i32
  cf.cond_br %again, ^round(%next, %more : i32, i32), ^done
^done:
  memref.store %more, %ends[%c2] : memref<3xi32>
  return
}
