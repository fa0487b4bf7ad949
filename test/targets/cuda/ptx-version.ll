; The PTX version is the oldest that has the chip, the parameters and the inline assembly.

; REQUIRES: ptxas
; DEFINE: %{chip} =
; DEFINE: %{version} =
; DEFINE: %{edit} =
; DEFINE: %{check} = sed '%{edit}' %s > %t.ll && kopt %t.ll --target=cuda:%{chip} -o %t.ptx && \
; DEFINE:   FileCheck %s -DVERSION=%{version} < %t.ptx && ptxas -O0 -arch=%{chip} %t.ptx -o %t.cubin
; CHECK: .version [[VERSION]]

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 7.7
; REDEFINE: %{edit} = s/INSTRUCTION/mov.u32 r, %%laneid/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 7.8
; REDEFINE: %{edit} = s/INSTRUCTION/barrier.cta.sync 0, 32/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 8.0
; REDEFINE: %{edit} = s/INSTRUCTION/mbarrier.arrive.release.cta.shared.b64 d, [d]/
; RUN: %{check}

; REDEFINE: %{chip} = sm_90
; REDEFINE: %{version} = 8.0
; REDEFINE: %{edit} = s/INSTRUCTION/cp.async.bulk.global.shared::cta.bulk_group [d], [d], r/
; RUN: %{check}

; REDEFINE: %{chip} = sm_90
; REDEFINE: %{version} = 8.1
; REDEFINE: %{edit} = s/INSTRUCTION/red.global.add.v2.f32 [d], {f, f}/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 8.2
; REDEFINE: %{edit} = s/INSTRUCTION/ld.mmio.relaxed.sys.u32 r, [d]/
; RUN: %{check}

; REDEFINE: %{chip} = sm_90
; REDEFINE: %{version} = 8.3
; REDEFINE: %{edit} = s/INSTRUCTION/fence.proxy.tensormap::generic.release.gpu/
; RUN: %{check}

; REDEFINE: %{chip} = sm_89
; REDEFINE: %{version} = 8.4
; REDEFINE: %{edit} = s/INSTRUCTION/mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 {f,f,f,f}, {r,r,r,r}, {r,r}, {f,f,f,f}/
; RUN: %{check}

; REDEFINE: %{chip} = sm_90
; REDEFINE: %{version} = 8.6
; REDEFINE: %{edit} = s/INSTRUCTION/cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [d], [d], r, [d]/
; RUN: %{check}

; REDEFINE: %{chip} = sm_89
; REDEFINE: %{version} = 8.7
; REDEFINE: %{edit} = s/INSTRUCTION/mma.sync.aligned.m16n8k16.row.col.f32.e5m2.e5m2.f32 {f,f,f,f}, {r,r}, {r}, {f,f,f,f}/
; RUN: %{check}

; REDEFINE: %{chip} = sm_100
; REDEFINE: %{version} = 8.8
; REDEFINE: %{edit} = s/INSTRUCTION/ld.global.v4.u64 {d,d,d,d}, [d]/
; RUN: %{check}

; REDEFINE: %{chip} = sm_100f
; REDEFINE: %{version} = 8.8
; REDEFINE: %{edit} = s/INSTRUCTION/ret/
; RUN: %{check}

; REDEFINE: %{chip} = sm_120f
; REDEFINE: %{version} = 8.8
; REDEFINE: %{edit} = s/INSTRUCTION/ret/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 8.1
; REDEFINE: %{edit} = s/INSTRUCTION/ret/; s/16 x i8/6000 x i8/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 8.7
; REDEFINE: %{edit} = s/INSTRUCTION/ret/; s/+ptx60/+ptx87/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 9.1
; REDEFINE: %{edit} = s/INSTRUCTION/ld.volatile.local.u32 r, [d]/; s/+ptx60/+ptx91/
; RUN: %{check}

; REDEFINE: %{chip} = sm_80
; REDEFINE: %{version} = 7.7
; REDEFINE: %{edit} = /asm sideeffect/d; s/+ptx60/+ptx87/
; RUN: %{check}

; RUN: sed 's/16 x i8/32765 x i8/' %s > %t.ll && not kopt %t.ll --target=cuda 2>&1 | FileCheck %s --check-prefix=LARGE
; LARGE: error: the parameters of kernel 'k' take more than the 32764 bytes that CUDA allows

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr byval([16 x i8]) %table) "target-features"="+ptx60" {
  call void asm sideeffect "{ .reg .b32 r; .reg .b64 d; .reg .f32 f; INSTRUCTION; }", ""()
  ret void
}
