// What it costs to keep subnormal numbers, in kernels that meet none. Each has a launch file here.
// RUN: kopt %s --target=vulkan -o %t.spv

// Two operations for twelve bytes of memory.
func.func @saxpy(%x: memref<?xf32>, %y: memref<?xf32>, %a: f32) attributes {gpu.kernel} {
  %i = gpu.global_id x
  %first = memref.load %x[%i] : memref<?xf32>
  %second = memref.load %y[%i] : memref<?xf32>
  %product = arith.mulf %a, %first : f32
  %sum = arith.addf %product, %second : f32
  memref.store %sum, %y[%i] : memref<?xf32>
  return
}

// Nothing but dependent products and sums.
func.func @horner(%x: memref<?xf32>, %y: memref<?xf32>, %a: f32, %degree: index) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = gpu.global_id x
  %coefficient = memref.load %x[%i] : memref<?xf32>
  %result = scf.for %k = %c0 to %degree step %c1 iter_args(%value = %coefficient) -> f32 {
    %product = arith.mulf %a, %value : f32
    %sum = arith.addf %product, %coefficient : f32
    scf.yield %sum : f32
  }
  memref.store %result, %y[%i] : memref<?xf32>
  return
}

// Math functions, whose routines need few tests.
func.func @softplus(%x: memref<?xf32>, %y: memref<?xf32>) attributes {gpu.kernel} {
  %i = gpu.global_id x
  %value = memref.load %x[%i] : memref<?xf32>
  %power = math.exp %value : f32
  %result = math.log1p %power : f32
  memref.store %result, %y[%i] : memref<?xf32>
  return
}
