// A product of halves is Vulkan's own only on a device with the feature.
//
// REQUIRES: spirv-tools
// RUN: kopt %s --target=vulkan --features=+f16,+cooperative-matrix -o %t.spv
// RUN: spirv-val --target-env vulkan1.3 %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: kopt %s --target=vulkan --features=+f16 -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SHUFFLES

// CHECK: OpCapability CooperativeMatrixKHR
// CHECK-COUNT-2: OpCooperativeMatrixMulAddKHR
// SHUFFLES-NOT: Cooperative
// SHUFFLES: OpGroupNonUniformShuffle
func.func @square(%a: memref<16x16xf16>, %c: memref<16x16xf32>) attributes {gpu.kernel} {
  %i = arith.constant 0 : index
  %0 = gpu.subgroup_mma_load_matrix %a[%i, %i] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
  %1 = gpu.subgroup_mma_load_matrix %a[%i, %i] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
  %2 = gpu.subgroup_mma_load_matrix %c[%i, %i] {leadDimension = 16 : index} : memref<16x16xf32> -> !gpu.mma_matrix<16x16xf32, "COp">
  %3 = gpu.subgroup_mma_compute %0, %1, %2 : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf32, "COp">
  gpu.subgroup_mma_store_matrix %3, %c[%i, %i] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf32, "COp">, memref<16x16xf32>
  return
}
