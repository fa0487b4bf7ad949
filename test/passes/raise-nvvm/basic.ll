; RUN: kopt %s --raise-nvvm | FileCheck %s
; RUN: kopt %s --set-target=name=vulkan --raise-nvvm | FileCheck %s --check-prefix=PINNED
; RUN: not kopt %s --target=vulkan --subgroup-size=8 2>&1 | FileCheck %s --check-prefix=NARROW
; PINNED: subgroup_size = 32
; NARROW: the kernel uses warps of 32 lanes, but the target's subgroup size is 8

; CHECK-NOT: @__nv_sinf
; CHECK: func.func private @__nv_cosf(i32) -> i32
; CHECK: func.func private @__nv_expf(%arg0: f32) -> f32
; CHECK-NEXT: math.exp
declare float @__nv_sinf(float)
declare i32 @__nv_cosf(i32)
declare float @__nv_expf(float)

; CHECK-LABEL: @kernel
; CHECK: gpu.thread_id y
; CHECK: math.sin %arg1 fastmath<afn>
; CHECK: call @__nv_cosf
; CHECK: gpu.barrier {allows_exits}
; CHECK: target.intrinsic cuda "llvm.nvvm.barrier.cta.sync.aligned.count"
; CHECK: gpu.lane_id
; CHECK: target.asm cuda "mov.u32 $0, %smid;"
; CHECK-NEXT: return
define ptx_kernel void @kernel(ptr %p, float %x) {
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %sine = call afn float @__nv_sinf(float %x)
  %misdeclared = call i32 @__nv_cosf(i32 %y)
  store ptr @__nv_expf, ptr %p
  call void @llvm.nvvm.barrier0()
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 64)
  %lane = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %sm = call i32 asm "mov.u32 $0, %smid;", "=r"()
  call void asm sideeffect "exit;", ""()
  unreachable
}
