// RUN: kopt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: #spirv.target_env<#spirv.vce<v1.3, [Shader, CooperativeMatrixKHR], [SPV_KHR_8bit_storage]>, api=Vulkan, NVIDIA:DiscreteGPU, #spirv.resource_limits<max_compute_workgroup_size = [64, 8, 1], subgroup_size = 32>>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, CooperativeMatrixKHR], [SPV_KHR_8bit_storage]>, api=Vulkan, NVIDIA:DiscreteGPU,
    #spirv.resource_limits<subgroup_size = 32, max_compute_workgroup_size = [64, 8, 1]>>} {
  // CHECK: (memref<4xf32, #spirv.storage_class<StorageBuffer>> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>})
  func.func private @bound(
      memref<4xf32, #spirv.storage_class<StorageBuffer>> {spirv.interface_var_abi = #spirv.interface_var_abi<(0,1)>})
}

// -----

// expected-error @+1 {{attribute 'spirv.entry_point_abi' must be a #spirv.entry_point_abi}}
func.func private @not_an_abi() attributes {spirv.entry_point_abi = 64}

// -----

// expected-error @+1 {{attribute 'spirv.entry_point' is none of the 'spirv' dialect}}
func.func private @misspelt() attributes {spirv.entry_point}

// -----

// expected-error @+1 {{'Shaders' is no capability}}
func.func private @capability() attributes {vce = #spirv.vce<v1.0, [Shaders], []>}

// -----

// expected-error @+1 {{storage class only to a parameter that is a scalar}}
func.func private @class(memref<4xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>})
