; The low bits of a float are stored through an integer register, or ptxas 13.0 would convert the number.
; REQUIRES: ptxas
; RUN: kopt %s --target=cuda -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
; RUN: FileCheck %s < %t.ptx

; CHECK: add.rn.f64 [[SUM:%rd[0-9]+]]
; CHECK: { .reg .u64 %bits; mov.b64 %bits, [[SUM]]; st.global.b32 [{{.*}}], %bits; }
; CHECK: st.global.b64 [{{.*}}], [[SUM]];

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @low_word(ptr addrspace(1) %low, ptr addrspace(1) %whole, double %x) {
  %sum = fadd double %x, 1.0
  %bits = bitcast double %sum to i64
  %word = trunc i64 %bits to i32
  store i32 %word, ptr addrspace(1) %low
  store double %sum, ptr addrspace(1) %whole
  ret void
}
