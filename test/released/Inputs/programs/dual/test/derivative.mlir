// The interpreter runs the dialect as it is; every target runs its lowering.
// RUN: dual-run %s --launch=%S/derivative.toml --device=interp | FileCheck %s
// RUN: dual-run %s --launch=%S/derivative.toml --device=host --lower-dual --check-passes | FileCheck %s
// RUN: dual-opt %s --lower-dual --target=cuda | grep '.entry slopes'
// RUN: dual-opt %s --lower-dual --target=amdgpu --emit=asm | grep '.amdhsa_kernel slopes'
// RUN: dual-opt %s --lower-dual --target=opencl --emit=asm | grep 'OpEntryPoint Kernel'
// RUN: dual-opt %s --lower-dual --target=vulkan --emit=asm | grep 'OpEntryPoint GLCompute'

// The derivative of x^3 + x is 3 x^2 + 1.
// CHECK: x: f32[4] = [1.0, 4.0, 13.0, 28.0]

func.func private @cube(%x: !dual.number) -> !dual.number {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = dual.constant 1.0 : f32 slope 0.0 : f32
  %power = scf.for %k = %c0 to %c3 step %c1 iter_args(%product = %one) -> (!dual.number) {
    %next = dual.mul %product, %x
    scf.yield %next : !dual.number
  }
  return %power : !dual.number
}

func.func @slopes(%points: memref<?xf32>) attributes {gpu.kernel} {
  %i = gpu.thread_id x
  %point = memref.load %points[%i] : memref<?xf32>
  %one = arith.constant 1.0 : f32
  %x = dual.make %point slope %one
  %cube = call @cube(%x) : (!dual.number) -> !dual.number
  %y = dual.add %cube, %x
  %value, %slope = dual.split %y
  memref.store %slope, %points[%i] : memref<?xf32>
  return
}
