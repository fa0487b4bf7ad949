// RUN: kopt %s --lower-matrices --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @fragments
// CHECK: %[[A:.*]]:8 = target.intrinsic cuda "llvm.nvvm.wmma.m32n8k16.load.a.row.stride.f16.p3"
// CHECK: %[[B:.*]]:8 = target.intrinsic cuda "llvm.nvvm.wmma.m32n8k16.load.b.col.stride.f16.p0"
// CHECK: target.intrinsic cuda "llvm.nvvm.wmma.m32n8k16.mma.row.col.f32.f32"(%[[A]]#0,
// CHECK: target.intrinsic cuda "llvm.nvvm.wmma.m32n8k16.store.d.row.stride.f32.p0"
func.func @fragments(%a: memref<32x16xf16, 3>, %b: memref<8x16xf16>, %c: memref<32x8xf32>, %i: index, %x: f32) {
  %0 = gpu.subgroup_mma_load_matrix %a[%i, %i] {leadDimension = 16 : index} : memref<32x16xf16, 3> -> !gpu.mma_matrix<32x16xf16, "AOp">
  %1 = gpu.subgroup_mma_load_matrix %b[%i, %i] {leadDimension = 16 : index, transpose} : memref<8x16xf16> -> !gpu.mma_matrix<16x8xf16, "BOp">
  %2 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<32x8xf32, "COp">
  %3 = gpu.subgroup_mma_compute %0, %1, %2 {b_transpose} : !gpu.mma_matrix<32x16xf16, "AOp">, !gpu.mma_matrix<16x8xf16, "BOp"> -> !gpu.mma_matrix<32x8xf32, "COp">
  gpu.subgroup_mma_store_matrix %3, %c[%i, %i] {leadDimension = 8 : index} : !gpu.mma_matrix<32x8xf32, "COp">, memref<32x8xf32>
  return
}

// -----

// CHECK-LABEL: func.func @warp_instructions
// CHECK: target.intrinsic cuda "llvm.nvvm.cp.async.cg.shared.global.16.s"
// CHECK: target.intrinsic cuda "llvm.nvvm.cp.async.commit.group"
// CHECK: target.intrinsic cuda "llvm.nvvm.cp.async.wait.group"
// CHECK: target.intrinsic cuda "llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3"
// CHECK: target.intrinsic cuda "llvm.nvvm.mma.m16n8k32.row.col.satfinite.s8"
func.func @warp_instructions(%from: memref<?x32xi8>, %tile: memref<16x32xi8, 3>, %i: index, %b: vector<2x4xi8>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %0 = nvgpu.device_async_copy %from[%i, %i], %tile[%i, %i], 16, %i {bypassL1} : memref<?x32xi8> to memref<16x32xi8, 3>
  %1 = nvgpu.device_async_create_group %0
  nvgpu.device_async_wait %1
  %a = nvgpu.ldmatrix %tile[%i, %i] {numTiles = 4 : i32, transpose = false} : memref<16x32xi8, 3> -> vector<4x4xi8>
  %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 32]} : (vector<4x4xi8>, vector<2x4xi8>, vector<2x2xi32>) -> vector<2x2xi32>
  return %d : vector<2x2xi32>
}

// -----

func.func @other_shape(%x: f16) {
  // expected-error @+1 {{has no layout for '!gpu.mma_matrix<4x4xf16, "COp">'}}
  %0 = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<4x4xf16, "COp">
  return
}

// -----

func.func @full_precision(%a: vector<4x1xf32>, %b: vector<2x1xf32>, %c: vector<2x2xf32>) {
  // expected-error @+1 {{multiplies f32 only as tf32, which needs 'tf32Enabled'}}
  %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 8]} : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}
