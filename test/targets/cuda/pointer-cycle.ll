; Globals that point at each other, or at themselves, are declared before they are defined.
; REQUIRES: ptxas
; RUN: kopt %s --target=cuda -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
; RUN: FileCheck %s < %t.ptx

; CHECK: .extern .global .align 8 .u64 [[NAME:_[a-z]+_[0-9]+]][2];
; CHECK: .visible .global .align 8 .u64 [[NAME]][2] =

target triple = "nvptx64-nvidia-cuda"

@even = internal addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @even, ptr addrspace(1) @odd]
@odd = internal addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @odd, ptr addrspace(1) @even]

define ptx_kernel void @step(ptr addrspace(1) %out, i64 %bit) {
  %at = getelementptr ptr addrspace(1), ptr addrspace(1) @even, i64 %bit
  %next = load ptr addrspace(1), ptr addrspace(1) %at
  store ptr addrspace(1) %next, ptr addrspace(1) %out
  ret void
}
