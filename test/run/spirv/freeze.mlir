// A driver that knows the workgroup's size sees a shift by the width, and a float that no integer holds. Both are
// frozen and masked, so the stores stay.

// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: %if opencl %{ kopt-run %s --launch=%t.toml --device=opencl --check-passes | FileCheck %s %}
// RUN: %if vulkan %{ kopt-run %s --launch=%t.toml --device=vulkan --check-passes | FileCheck %s %}
// RUN: kopt-run %s --launch=%t.toml --device=interp | FileCheck %s
// CHECK: x: i32[8] = [7, 7, 7, 7, 7, 7, 7, 7]

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %hundred = arith.constant 100 : i32
  %huge = arith.constant 1.0e20 : f32
  %id = gpu.global_id x
  %size = gpu.block_dim x
  %width = arith.index_cast %size : index to i32
  %amount = arith.muli %width, %hundred : i32
  %bit = arith.shli %one, %amount : i32
  %float = arith.sitofp %width : i32 to f32
  %large = arith.mulf %float, %huge : f32
  %whole = arith.fptosi %large : f32 to i32
  %both = arith.xori %bit, %whole : i32
  %fixed = num.freeze %both : i32
  %zero = memref.load %x[%id] : memref<8xi32>
  %none = arith.andi %fixed, %zero : i32
  %sum = arith.addi %none, %seven : i32
  memref.store %sum, %x[%id] : memref<8xi32>
  return
}
