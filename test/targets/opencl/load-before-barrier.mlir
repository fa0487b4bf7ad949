// A value that is loaded before a barrier stays what it was, although its memory changes.
// PoCL 7.1 gives the new value with POCL_WORK_GROUP_METHOD=loopvec.

// REQUIRES: opencl
// RUN: env -u POCL_WORK_GROUP_METHOD kopt-run %s --device=opencl --launch=%S/Inputs/four-items.toml | FileCheck %s

// CHECK: data: i32[8] = [2, 4, 6, 8, 1, 2, 3, 4]
func.func @run(%data: memref<8xi32>) attributes {gpu.kernel} {
  %c4 = arith.constant 4 : index
  %item = gpu.thread_id x
  %old = memref.load %data[%item] : memref<8xi32>
  %twice = arith.addi %old, %old : i32
  memref.store %twice, %data[%item] : memref<8xi32>
  gpu.barrier
  %copy = arith.addi %item, %c4 : index
  memref.store %old, %data[%copy] : memref<8xi32>
  return
}
