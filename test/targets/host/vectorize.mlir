// The loop over the work-items is vectorized, also inside a loop that they all run alike.
// RUN: kopt %s --target=host:x86-64-v3 --emit=llvm | FileCheck %s

// CHECK: fmul <8 x float>
// CHECK: define void @powers(ptr {{.*}}%arguments, ptr {{.*}}%workgroup)
func.func @powers(%x: memref<?xf32>, %n: index) attributes {gpu.kernel} {
  %i = gpu.global_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %base = memref.load %x[%i] : memref<?xf32>
  %power = scf.for %k = %c0 to %n step %c1 iter_args(%product = %base) -> f32 {
    %next = arith.mulf %product, %base : f32
    scf.yield %next : f32
  }
  memref.store %power, %x[%i] : memref<?xf32>
  return
}
