; A module can ask libdevice to take subnormal numbers for zero.
; RUN: kopt %s --target=cuda | FileCheck %s
; CHECK: mul.rz.ftz.f32
; CHECK: st.global.b32 {{.*}}, 1;
target triple = "nvptx64-nvidia-cuda"
@question = private constant [11 x i8] c"__CUDA_FTZ\00"

define ptx_kernel void @kernel(ptr %p, ptr %q, float %x) {
  %square = call float @__nv_fmul_rz(float %x, float %x)
  store float %square, ptr %p
  %answer = call i32 @__nvvm_reflect(ptr @question)
  store i32 %answer, ptr %q
  ret void
}

declare float @__nv_fmul_rz(float, float)
declare i32 @__nvvm_reflect(ptr)

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
