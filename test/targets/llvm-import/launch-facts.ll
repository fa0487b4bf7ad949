; What a kernel says of its launch, and the variables that the host knows, reach the output.
; RUN: kopt %s | kopt | FileCheck %s
; RUN: kopt %s --target=cuda:sm_90 -o %t.ptx
; RUN: FileCheck %s --check-prefix=PTX --implicit-check-not=0f40000000 --implicit-check-not=folded < %t.ptx
; RUN: %if ptxas %{ ptxas -arch=sm_90 %t.ptx -o %t.cubin %}
target triple = "nvptx64-nvidia-cuda"

; CHECK: mem.flag<"ptx-version", max, 87 : i64>
; CHECK: mem.global @taps constant 4 align 4 exported =
; CHECK: mem.global @unused global 4 align 4 exported
; CHECK: mem.global @kept constant 4 align 4 exported
; CHECK: mem.global @folded constant 4 align 4 readonly
; PTX-DAG: .visible .const .align 4 .b8 taps[4] = {0, 0, 0, 64};
; PTX-DAG: .visible .global .align 4 .b8 unused[4]
; PTX-DAG: .extern .shared .align 1024
@taps = addrspace(4) externally_initialized constant float 2.0
@unused = addrspace(1) externally_initialized global i32 0
@kept = internal addrspace(4) global float 0.0
@folded = addrspace(4) constant float 3.0
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(4) @kept to ptr)]
@tile = external addrspace(3) global [0 x i8], align 1024
@words = external addrspace(3) global [0 x i32], align 4

; CHECK: @clustered({{.*}} launch.cluster_size = array<i32: 2, 1, 1>
; CHECK-SAME: target.tuning = {nvvm.maxnreg = "40"}
; CHECK: mem.dynamic_workgroup align 1024
; PTX-LABEL: .entry clustered
; PTX-DAG: .reqnctapercluster 2, 1, 1
; PTX-DAG: .maxnreg 40
; PTX: ld.const
define ptx_kernel void @clustered(ptr %out) "nvvm.cluster_dim"="2,1,1" "nvvm.maxnreg"="40" "target-features"="+ptx87" {
  %tap = load float, ptr addrspace(4) @taps
  %three = load float, ptr addrspace(4) @folded
  %product = fmul float %tap, %three
  store volatile float %product, ptr addrspace(3) @tile
  %same = load volatile float, ptr addrspace(3) @words
  store float %same, ptr %out
  ret void
}

; PTX-LABEL: .entry annotated
; PTX-DAG: .minnctapersm 4
; PTX-DAG: .maxclusterrank 8
define void @annotated() "target-features"="+ptx70,+sm_70" {
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @annotated, !"kernel", i32 1, !"maxntidx", i32 128, !"minctasm", i32 4, !"maxclusterrank", i32 8}
