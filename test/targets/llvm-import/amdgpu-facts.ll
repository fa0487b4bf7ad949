; RUN: kopt %s | FileCheck %s
; RUN: kopt %s --target=amdgpu --emit=llvm | FileCheck %s --check-prefix=LLVM
target triple = "amdgcn-amd-amdhsa"

; CHECK: @old() attributes {gpu.kernel, launch.subgroup_size = 64 : i32, target.tuning = {"amdgpu-waves-per-eu" = "2,4"}}
; LLVM: "amdgpu-waves-per-eu"="2,4"
define amdgpu_kernel void @old() "target-cpu"="gfx90a" "amdgpu-waves-per-eu"="2,4" "amdgpu-no-heap-ptr" {
  ret void
}

; CHECK: @new() attributes {gpu.kernel, launch.subgroup_size = 32 : i32}
define amdgpu_kernel void @new() "target-cpu"="gfx1100" "amdgpu-cluster-dims"="1,1,1" {
  ret void
}

; CHECK: @chosen() attributes {launch.subgroup_size = 64 : i32}
define void @chosen() "target-cpu"="gfx1100" "target-features"="-wavefrontsize32,+wavefrontsize64" {
  ret void
}

; CHECK: @inherits() attributes {gpu.kernel, launch.subgroup_size = 64 : i32}
define amdgpu_kernel void @inherits() {
  call void @chosen()
  ret void
}

; CHECK: @any() attributes {gpu.kernel} {
define amdgpu_kernel void @any() {
  ret void
}
