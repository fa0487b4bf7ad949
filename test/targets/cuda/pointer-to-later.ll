; A global that is in no cycle needs no declaration, of which ptxas would warn.
; REQUIRES: ptxas
; RUN: kopt %s --target=cuda -o %t.ptx && ptxas --warning-as-error -arch=sm_90 %t.ptx -o %t.cubin
; RUN: FileCheck %s --implicit-check-not=.extern < %t.ptx

; CHECK: [[LAST:_last_[0-9]+]][4] =
; CHECK: [[MIDDLE:_middle_[0-9]+]][1] = {[[LAST]]}
; CHECK: = {[[MIDDLE]], [[LAST]]}

target triple = "nvptx64-nvidia-cuda"

@first = internal addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @middle, ptr addrspace(1) @last]
@middle = internal addrspace(1) global ptr addrspace(1) @last
@last = internal addrspace(1) global i32 7

define ptx_kernel void @pick(ptr addrspace(1) %out, i64 %bit) {
  %at = getelementptr ptr addrspace(1), ptr addrspace(1) @first, i64 %bit
  %picked = load ptr addrspace(1), ptr addrspace(1) %at
  store ptr addrspace(1) %picked, ptr addrspace(1) %out
  ret void
}
