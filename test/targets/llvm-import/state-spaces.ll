; Inline PTX that names a state space gets an address in that space, as a pointer or as a number.
; RUN: kopt %s --target=cuda -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %if ptxas %{ ptxas -arch=sm_90 %t.ptx -o %t.cubin %}
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) constant [2 x i32] [i32 1, i32 2]

; CHECK-LABEL: .entry pointer
; CHECK: cvta.to.const.u64 [[ADDRESS:%rd[0-9]+]]
; CHECK: ld.const.u32 %r{{[0-9]+}}, [[[ADDRESS]]];
define ptx_kernel void @pointer(ptr %out) {
  %x = call i32 asm "ld.const.u32 $0, [$1];", "=r,l"(ptr addrspace(4) @table)
  store i32 %x, ptr %out
  ret void
}

; CHECK-LABEL: .entry number
; CHECK: cvta.to.const.u64 [[ADDRESS:%rd[0-9]+]]
; CHECK: ld.const.u32 %r{{[0-9]+}}, [[[ADDRESS]]+4];
define ptx_kernel void @number(ptr %out) {
  %x = call i32 asm "ld.const.u32 $0, [$1+4];", "=r,l"(i64 ptrtoint (ptr addrspace(4) @table to i64))
  store i32 %x, ptr %out
  ret void
}

; CHECK-LABEL: .entry generic
; CHECK-NOT: cvta.to.const
define ptx_kernel void @generic(ptr %out) {
  %x = call i32 asm "ld.u32 $0, [$1];", "=r,l"(ptr addrspacecast (ptr addrspace(4) @table to ptr))
  store i32 %x, ptr %out
  ret void
}
