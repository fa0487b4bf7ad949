// A product of zero leaves a subnormal addend as it is, also where the driver can see that no operand is NaN.

// RUN: sed s/KERNEL/k/ %root/test/run/sanitizer/Inputs/launch.toml > %t.toml
// RUN: kopt-run %s --launch=%t.toml --device=interp | FileCheck %s
// RUN: %if vulkan %{ kopt-run %s --launch=%t.toml --device=vulkan | FileCheck %s %}
// CHECK: x: i32[8] = [1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000]

func.func @k(%x: memref<8xi32>) attributes {gpu.kernel} {
  %id = gpu.global_id x
  %byte = arith.index_cast %id : index to i8
  %factor = arith.uitofp %byte : i8 to f32
  %tiny = arith.constant 0x000003E8 : f32
  %sum = math.fma %factor, %tiny, %tiny : f32
  %bits = arith.bitcast %sum : f32 to i32
  memref.store %bits, %x[%id] : memref<8xi32>
  return
}
