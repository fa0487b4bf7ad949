; One pass raises every language of a linked module, and on a second run what inlining has made constant.
; RUN: kopt %s --raise | FileCheck %s --check-prefixes=CHECK,ONCE
; RUN: kopt %s --raise --inline=everything --raise | FileCheck %s --implicit-check-not=target.intrinsic
target triple = "nvptx64-nvidia-cuda"

; ONCE: target.intrinsic cuda "llvm.nvvm.vote.sync"
define internal i1 @vote(i32 %mode, i1 %holds) {
  %both = call { i32, i1 } @llvm.nvvm.vote.sync(i32 -1, i32 %mode, i1 %holds)
  %outcome = extractvalue { i32, i1 } %both, 1
  ret i1 %outcome
}

; CHECK-LABEL: @kernel
; CHECK:       gpu.global_id x
; CHECK:       math.sin
; CHECK:       math.cos
; CHECK:       math.tan
define ptx_kernel void @kernel(ptr %p, float %x, i1 %holds) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %place = getelementptr float, ptr %p, i64 %id
  %a = call float @__nv_sinf(float %x)
  %b = call float @__ocml_cos_f32(float %a)
  %c = call float @tanf(float %b)
  store float %c, ptr %place
  %any = call i1 @vote(i32 1, i1 %holds)
  store i1 %any, ptr %p
  ret void
}

declare i64 @_Z13get_global_idj(i32)
declare float @__nv_sinf(float)
declare float @__ocml_cos_f32(float)
declare float @tanf(float)
declare { i32, i1 } @llvm.nvvm.vote.sync(i32, i32, i1)
