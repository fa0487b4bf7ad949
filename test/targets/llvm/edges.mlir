// Several edges to one block, each with its own values, though a phi has one for each predecessor.
// RUN: sed s/KERNEL/edges/ %root/test/run/host/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=host | FileCheck %s
// CHECK: 10, 20, 5, 5

func.func @edges(%out: memref<2x42xi32>, %n: i32) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %x = gpu.thread_id x
  %flag = arith.index_cast %x : index to i32
  cf.switch %flag : i32, [default: ^store(%n : i32), 0: ^store(%c10 : i32), 1: ^store(%c20 : i32)]
^store(%value: i32):
  memref.store %value, %out[%c0, %x] : memref<2x42xi32>
  return
}
