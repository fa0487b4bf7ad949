; A function may flush subnormal numbers only if all the arithmetic that it can reach may.
; RUN: kopt %s | kopt | FileCheck %s

; CHECK: @plain(%arg0: f32) -> f32 {
define float @plain(float %x) {
  %y = fmul float %x, %x
  ret float %y
}

; CHECK: @library(%arg0: f32) -> f32 attributes {num.subnormals = #num.subnormals<either>, num.subnormals_f32 = #num.subnormals<either>}
define float @library(float %x) "denormal-fp-math"="dynamic,dynamic" {
  %y = fmul float %x, %x
  ret float %y
}

define i32 @integers(i32 %x) {
  ret i32 %x
}

; CHECK: @flushes(%arg0: f32) attributes {gpu.kernel, num.subnormals_f32 = #num.subnormals<flush>}
define ptx_kernel void @flushes(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  call float @library(float %x)
  call i32 @integers(i32 0)
  ret void
}

; Only the type that `plain` computes with loses its mode.
; CHECK: @calls_plain(%arg0: f32) attributes {gpu.kernel, num.subnormals = #num.subnormals<flush>}
define ptx_kernel void @calls_plain(float %x) "denormal-fp-math"="preserve-sign" {
  call float @plain(float %x)
  ret void
}

@pointer = global ptr @plain

; CHECK: @calls_pointer({{.*}}) attributes {gpu.kernel} {
define ptx_kernel void @calls_pointer(ptr %f, float %x) "nvptx-f32ftz"="true" {
  call float %f(float %x)
  ret void
}

; CHECK: @launched() attributes {gpu.kernel} {
define ptx_kernel void @launched() "denormal-fp-math"="dynamic" {
  ret void
}

; Results may be flushed, but operands must be kept.
; CHECK: @results_only() attributes {gpu.kernel} {
define ptx_kernel void @results_only() "denormal-fp-math"="preserve-sign,ieee" {
  ret void
}

; This flag speaks only of libdevice.
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
