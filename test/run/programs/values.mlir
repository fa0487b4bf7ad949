// Kernels take complex numbers and vectors of any rank, and a buffer may grow beyond the device heap.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}

func.func private @printMemrefC32(memref<*xcomplex<f32>>)

func.func private @fill(%z: complex<f32>, %rows: vector<2x2xf32>, %out: memref<2xcomplex<f32>>) {
  scf.forall (%i) in (2) {
    %x = vector.extract %rows[%i, 1] : f32 from vector<2x2xf32>
    %w = complex.create %x, %x : complex<f32>
    %sum = complex.add %z, %w : complex<f32>
    memref.store %sum, %out[%i] : memref<2xcomplex<f32>>
  }
  return
}

func.func @main() {
  %z = complex.constant [0.5 : f32, -1.0 : f32] : complex<f32>
  %rows = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %small = memref.alloc() : memref<2xcomplex<f32>>
  call @fill(%z, %rows, %small) : (complex<f32>, vector<2x2xf32>, memref<2xcomplex<f32>>) -> ()
  %large = memref.realloc %small : memref<2xcomplex<f32>> to memref<4000000xcomplex<f32>>
  %back = memref.realloc %large : memref<4000000xcomplex<f32>> to memref<2xcomplex<f32>>
  // CHECK: [(2.5,1), (4.5,3)]
  %any = memref.cast %back : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any) : (memref<*xcomplex<f32>>) -> ()
  return
}
