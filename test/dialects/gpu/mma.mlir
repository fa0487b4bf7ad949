// RUN: kopt --split-input-file --verify-diagnostics %s | kopt --split-input-file | FileCheck %s

!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">

// CHECK-LABEL: func.func @product
// CHECK-NEXT:    gpu.subgroup_mma_load_matrix %arg0[%arg2] {leadDimension = 8 : index, transpose} : memref<?xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
// CHECK-NEXT:    gpu.subgroup_mma_constant_matrix %arg3 : !gpu.mma_matrix<16x16xf32, "COp">
// CHECK-NEXT:    gpu.subgroup_mma_compute %0, %arg4, %1 : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf32, "COp">
// CHECK-NEXT:    gpu.subgroup_mma_store_matrix %2, %arg1[%arg2] {leadDimension = 16 : index}
func.func @product(%in: memref<?xf16>, %out: memref<?xf32>, %i: index, %zero: f32, %b: !b) {
  %a = gpu.subgroup_mma_load_matrix %in[%i] {leadDimension = 8 : index, transpose} : memref<?xf16> -> !a
  %c = gpu.subgroup_mma_constant_matrix %zero : !c
  %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
  gpu.subgroup_mma_store_matrix %d, %out[%i] {leadDimension = 16 : index} : !c, memref<?xf32>
  return
}

// -----

!c = !gpu.mma_matrix<16x16xf32, "COp">

func.func @roles(%c: !c) {
  // expected-error @+1 {{operands must be in the order AOp, BOp, COp}}
  %d = gpu.subgroup_mma_compute %c, %c, %c : !c, !c -> !c
  return
}
