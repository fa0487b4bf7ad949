// RUN: kopt %s --read-kernel-attributes | FileCheck %s

#vce = #spirv.vce<v1.3, [Shader], []>
#wide = #spirv.target_env<#vce, #spirv.resource_limits<subgroup_size = 64>>
#exact = #spirv.target_env<#vce, #spirv.resource_limits<min_subgroup_size = 16, max_subgroup_size = 16>>
#open = #spirv.target_env<#vce, #spirv.resource_limits<min_subgroup_size = 8, max_subgroup_size = 32>>

module attributes {spirv.target_env = #wide} {
  gpu.module @inherits {
    // CHECK: @outer() kernel attributes {launch.subgroup_size = 64 : i32}
    gpu.func @outer() kernel {
      gpu.return
    }
    // CHECK: @own() kernel attributes {launch.subgroup_size = 16 : i32}
    gpu.func @own() kernel attributes {spirv.target_env = #exact} {
      gpu.return
    }
  }
  gpu.module @listed [#exact] {
    // CHECK: @target() kernel attributes {launch.subgroup_size = 16 : i32}
    gpu.func @target() kernel {
      gpu.return
    }
  }
  gpu.module @nearer attributes {spirv.target_env = #open} {
    // CHECK: @any() kernel {
    gpu.func @any() kernel {
      gpu.return
    }
  }
}
