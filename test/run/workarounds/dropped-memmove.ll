; Copies between workgroup memory and a pointer that may lead there too.

; RUN: kopt %s --target=cuda | FileCheck %s
; RUN: %if llvm-23 %{ env KOPT_LLVM=%llvm-23 kopt %s --target=cuda | FileCheck %s %}
; RUN: kopt-run %s --launch=%S/Inputs/memmove.toml --device=interp | FileCheck %s --check-prefix=RESULT
; RUN: %if cuda-gpu %{ kopt-run %s --launch=%S/Inputs/memmove.toml --device=cuda | FileCheck %s --check-prefix=RESULT %}

; RESULT: moved: u8[4] = [7, 7, 7, 0]

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [256 x i8] undef, align 8

; CHECK-LABEL: .entry move(
; CHECK:         ld.shared
; CHECK:         st.b8
define ptx_kernel void @move(ptr %out, i64 %size) {
  call void @llvm.memset(ptr addrspace(3) @tile, i8 7, i64 256, i1 false)
  %is_long = icmp ugt i64 %size, 100
  %to = select i1 %is_long, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 1), ptr %out
  call void @llvm.memmove(ptr %to, ptr addrspace(3) @tile, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: .entry copy_twice(
; CHECK:         ld.shared
; CHECK:         st.b{{8|64}}
define ptx_kernel void @copy_twice(ptr %out, i1 %is_inside) {
  %temporary = alloca [200 x i8]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %to = select i1 %is_inside, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 1), ptr %out
  call void @llvm.memcpy(ptr %temporary, ptr addrspace(3) @tile, i64 200, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %temporary, i64 200, i1 false)
  ret void
}
