; For its own target, each instruction stays what it is, whatever fast-math flags its call has.
; RUN: kopt %s --target=cuda | FileCheck %s
; RUN: kopt %s --target=cuda:sm_70 --only=sum | FileCheck %s --check-prefix=OLD
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .entry rounded
; CHECK:       mul.rn.f32
; CHECK-NEXT:  add.rn.f32
; CHECK-NEXT:  div.rp.f32
; CHECK-NEXT:  cvt.rni.s64.f32
define ptx_kernel void @rounded(ptr %p, float %x, float %y) {
  %product = call fast float @__nv_fmul_rn(float %x, float %y)
  %sum = call fast float @__nv_fadd_rn(float %product, float %y)
  %quotient = call fast float @__nv_fdiv_ru(float %sum, float %y)
  %whole = call i64 @__nv_float2ll_rn(float %quotient)
  store i64 %whole, ptr %p
  ret void
}

; CHECK-LABEL: .entry estimates
; CHECK:       sin.approx.f32
; CHECK:       lg2.approx.f32
; CHECK:       div.approx.f32
; CHECK:       div.full.f32
; CHECK:       ex2.approx.ftz.f32
define ptx_kernel void @estimates(ptr %p, float %x, float %y) {
  %a = call contract float @__nv_fast_sinf(float %x)
  %b = call contract float @__nv_fast_log2f(float %a)
  %c = call contract float @__nv_fast_fdividef(float %b, float %y)
  %d = call float @llvm.nvvm.div.full(float %c, float %y)
  %e = call float @llvm.nvvm.ex2.approx.ftz.f32(float %d)
  store float %e, ptr %p
  ret void
}

; CHECK-LABEL: .entry assembly
; CHECK:       ld.global.cs.b32
; CHECK:       .reg .pred shared_by_two;
; CHECK:       setp.eq.u32 shared_by_two
; CHECK:       {fma.rn.f16x2
; CHECK:       nanosleep
; CHECK:       barrier.sync 0
; CHECK:       bar.sync 3
define ptx_kernel void @assembly(ptr %p) {
  %x = call i32 asm "ld.global.cs.b32 $0, [$1];", "=r,l"(ptr %p)
  call void asm sideeffect ".reg .pred shared_by_two;", ""()
  call void asm sideeffect "setp.eq.u32 shared_by_two, $0, 0;", "r"(i32 %x)
  %y = call i32 asm sideeffect "{fma.rn.f16x2 $0, $1, $1, $1;}", "=r,r"(i32 %x)
  call void @llvm.nvvm.nanosleep(i32 %y)
  call void asm sideeffect "barrier.sync 0;", ""()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 3)
  ret void
}

; CHECK-LABEL: .entry sum
; CHECK:       redux.sync.add.s32
; OLD-NOT:     activemask
; OLD:         vote.sync.ballot.b32 {{.*}}, -1;
; OLD-NOT:     activemask
define ptx_kernel void @sum(ptr %p, i32 %x) {
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)
  store i32 %sum, ptr %p
  ret void
}

declare float @__nv_fmul_rn(float, float)
declare float @__nv_fadd_rn(float, float)
declare float @__nv_fdiv_ru(float, float)
declare i64 @__nv_float2ll_rn(float)
declare float @__nv_fast_sinf(float)
declare float @__nv_fast_log2f(float)
declare float @__nv_fast_fdividef(float, float)
