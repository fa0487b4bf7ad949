// A loop with two entries runs. Given one after a barrier, PoCL 7.1 can overflow its stack in
// `BarrierTailReplicationImpl::ReplicateJoinedSubgraphs`; this one needs the method `loopvec` for that.

// REQUIRES: opencl
// RUN: kopt-run %s --device=opencl --launch=%S/Inputs/four-items.toml | FileCheck %s
// RUN: env POCL_WORK_GROUP_METHOD=loopvec \
// RUN:   kopt-run %s --device=opencl --launch=%S/Inputs/four-items.toml | FileCheck %s

// CHECK: data: i32[8] = [1, 2, 3, 4, 201, 201, 120, 120]
func.func @run(%data: memref<8xi32>) attributes {gpu.kernel} {
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %limit = arith.constant 100 : i32
  %item = gpu.thread_id x
  %start = memref.load %data[%item] : memref<8xi32>
  gpu.barrier
  %is_odd = arith.trunci %start : i32 to i1
  cf.cond_br %is_odd, ^add(%start : i32), ^triple(%start : i32)
^add(%a: i32):
  %sum = arith.addi %a, %one : i32
  %sum_is_small = arith.cmpi ult, %sum, %limit : i32
  cf.cond_br %sum_is_small, ^triple(%sum : i32), ^end(%sum : i32)
^triple(%b: i32):
  %product = arith.muli %b, %three : i32
  %product_is_small = arith.cmpi ult, %product, %limit : i32
  cf.cond_br %product_is_small, ^add(%product : i32), ^end(%product : i32)
^end(%result: i32):
  %slot = arith.addi %item, %c4 : index
  memref.store %result, %data[%slot] : memref<8xi32>
  return
}
