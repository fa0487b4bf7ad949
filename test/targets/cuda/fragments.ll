; A tile goes to shared memory 16 bytes at a time, and its fragments are loaded from that space.
;
; RUN: kopt %s --target=cuda | FileCheck %s

; CHECK: ld.global.{{(nc.)?v(4.b32|2.b64)}}
; CHECK: st.shared.{{v(4.b32|2.b64)}}
; CHECK: wmma.load.c.sync.aligned.row.m16n16k16.shared.f32

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [1024 x i8] undef, align 32

define ptx_kernel void @k(ptr %data) {
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr <4 x i32>, ptr %data, i32 %i
  %to = getelementptr <4 x i32>, ptr %shared, i32 %i
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
  call void @llvm.nvvm.barrier0()
  %sums = call {float, float, float, float, float, float, float, float} @llvm.nvvm.wmma.m16n16k16.load.c.row.stride.f32.p0(ptr %shared, i32 16)
  %first = extractvalue {float, float, float, float, float, float, float, float} %sums, 0
  store float %first, ptr %from
  ret void
}
