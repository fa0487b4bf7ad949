; RUN: kopt %s | FileCheck %s
; RUN: not kopt %s --target=opencl 2>&1 | FileCheck %s --check-prefix=REFUSED
target triple = "spir64"

; OpenCL C leaves subnormal numbers of single precision to the device.
; CHECK: @required() attributes {gpu.kernel, launch.subgroup_size = 16 : i32, num.subnormals_f32 = #num.subnormals<either>}
define spir_kernel void @required() !kernel_arg_addr_space !{} !intel_reqd_sub_group_size !{i32 16} {
  ret void
}

; CHECK: @modes() attributes {gpu.kernel, launch.block_size = array<i32: 4, 2, 1>, launch.subgroup_size = 8 : i32} {
define spir_kernel void @modes() !kernel_arg_addr_space !{} {
  ret void
}

; REFUSED: opencl-facts.ll:[[@LINE+1]]{{.*}} the SPIR-V execution mode '4463': {{.*}} round toward zero
define spir_kernel void @truncating() !kernel_arg_addr_space !{} {
  ret void
}

; REFUSED: opencl-facts.ll:[[@LINE+1]]{{.*}} a subgroup size that is not a power of two up to 64
define spir_kernel void @wide() !kernel_arg_addr_space !{} !intel_reqd_sub_group_size !{i32 128} {
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}
!spirv.ExecutionMode = !{!1, !2, !3, !4}
!1 = !{ptr @modes, i32 17, i32 4, i32 2, i32 1}
!2 = !{ptr @modes, i32 35, i32 8}
!3 = !{ptr @modes, i32 4459, i32 32}
!4 = !{ptr @truncating, i32 4463, i32 32}
