// DEFINE: %{text} = sed -E 's,<i class=[a-z]*>|</i>,,g' %t.html
// RUN: kopt %s --target=cuda -o %t.plain
// RUN: kopt %s --target=cuda --report=%t.html | diff %t.plain -
// RUN: %{text} | FileCheck %s --check-prefixes=LLVM,CHECK,PTX --implicit-check-not=.debug_ '--implicit-check-not=.loc '
// RUN: kopt %s --target=amdgpu --report=%t.html -o %t.o
// RUN: %{text} | FileCheck %s --check-prefixes=LLVM,CHECK,GCN --implicit-check-not=.debug_ '--implicit-check-not=.loc '
// RUN: kopt %s --target=vulkan --report=%t.html -o %t.spv
// RUN: %{text} | FileCheck %s --check-prefixes=CHECK,SPIRV --implicit-check-not=OpLine --implicit-check-not=LLVM

// LLVM: LLVM took {{[0-9.]+}} ms to make <a href=#code>

gpu.module @kernels {
  gpu.func @square(%x: memref<?xf32>) kernel {
    %i = gpu.thread_id x
    %old = memref.load %x[%i] : memref<?xf32>
    // CHECK: <small>report-code.mlir:[[@LINE+4]]</small> %new = arith.mulf %old, %old : f32<td>
    // PTX-SAME: mul{{.*}}.f32
    // GCN-SAME: v_mul_f32
    // SPIRV-SAME: OpFMul
    %new = arith.mulf %old, %old : f32
    memref.store %new, %x[%i] : memref<?xf32>
    gpu.return
  }
}
