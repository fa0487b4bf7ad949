// Signed loops of many iterations that start far before their end, far past it, and near it.

// DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/loops.toml
// RUN: %{run} --device=host -p 'builtin.module(replace-signed-exits)' | FileCheck %s
// RUN: %if cuda-gpu %{ %{run} --device=cuda | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}

// CHECK: first: u32[3] = [1216189440, 0, 640971525]
// CHECK: last: u32[3] = [2222160656, 2000000000, 30933920]

// Both loops are free to be unrolled, and LLVM does not bring a signed test back.
// RUN: kopt %s --target=cuda --emit=mlir | not grep target.unroll
// RUN: kopt %s --target=cuda --emit=llvm | FileCheck %s --check-prefix=LLVM
// LLVM:      = phi i32
// LLVM-NOT:  icmp s
// LLVM:      br i1

func.func @k(%starts: memref<3xi32>, %ends: memref<3xi32>, %first: memref<3xi32>, %last: memref<3xi32>)
    attributes {gpu.kernel} {
  %zero = arith.constant 0 : i32
  %factor = arith.constant 31 : i32
  %step = arith.constant 20000 : i32
  %longer = arith.constant 30000 : i32
  %id = gpu.thread_id x
  %start = memref.load %starts[%id] : memref<3xi32>
  %end = memref.load %ends[%id] : memref<3xi32>
  cf.br ^test(%start, %zero : i32, i32)
^test(%i: i32, %hash: i32):
  %goes_on = arith.cmpi slt, %i, %end : i32
  cf.cond_br %goes_on, ^body, ^between
^body:
  %scaled = arith.muli %hash, %factor : i32
  %mixed = arith.addi %scaled, %i : i32
  %next = arith.addi %i, %step overflow<nsw> : i32
  cf.br ^test(%next, %mixed : i32, i32)
^between:
  memref.store %hash, %first[%id] : memref<3xi32>
  cf.br ^do(%start, %zero : i32, i32)
^do(%j: i32, %sum: i32):
  %times = arith.muli %sum, %factor : i32
  %plus = arith.addi %times, %j : i32
  %after = arith.addi %j, %longer overflow<nsw> : i32
  %again = arith.cmpi slt, %after, %end : i32
  cf.cond_br %again, ^do(%after, %plus : i32, i32), ^done
^done:
  memref.store %plus, %last[%id] : memref<3xi32>
  return
}
