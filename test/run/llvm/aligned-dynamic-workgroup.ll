; Dynamic workgroup memory has the alignment of its declaration, also behind a static array.
; DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/eight.toml
; RUN: %{run} --device=interp | FileCheck %s
; RUN: %{run} --device=host | FileCheck %s
; RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
; RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
; CHECK: out: i32[8] = [0, 4, 8, 12, 16, 20, 24, 28]
target triple = "nvptx64-nvidia-cuda"

@fixed = internal addrspace(3) global [8 x i32] undef
@dynamic = external addrspace(3) global [0 x i32], align 2048

define ptx_kernel void @run(ptr %out) {
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %in_fixed = getelementptr i32, ptr addrspace(3) @fixed, i32 %item
  %in_dynamic = getelementptr i32, ptr addrspace(3) @dynamic, i32 %item
  %address = ptrtoint ptr addrspace(3) %in_dynamic to i32
  store volatile i32 %address, ptr addrspace(3) %in_fixed
  store volatile i32 2047, ptr addrspace(3) %in_dynamic
  %hidden = load volatile i32, ptr addrspace(3) %in_fixed
  %mask = load volatile i32, ptr addrspace(3) %in_dynamic
  %low = and i32 %hidden, %mask
  %to = getelementptr i32, ptr %out, i32 %item
  store i32 %low, ptr %to
  ret void
}

; RUN: sed 's/align 2048/align 8192/' %s > %t.ll
; RUN: not kopt %t.ll --target=host -o %t.o 2>&1 | FileCheck %s --check-prefix=HOST
; HOST: dynamic workgroup memory can be aligned to at most 4096 bytes
