; Variables are aligned as they ask, and keep their contents. The mask is a parameter, so that no compiler folds the test.

; DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/wide-alignments.toml
; RUN: %{run} | FileCheck %s
; RUN: %{run} --device=interp | FileCheck %s
; RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
; RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
; CHECK: x: u64[3] = [3069, 3069, 3069]

target triple = "nvptx64-nvidia-cuda"

@first = addrspace(3) global [3 x i64] undef, align 1024
@second = addrspace(3) global [3 x i64] undef, align 1024

define ptx_kernel void @aligned(ptr %x, i64 %mask) {
  %slot = alloca i64, align 1024
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %in_first = getelementptr i64, ptr addrspace(3) @first, i32 %id
  %in_second = getelementptr i64, ptr addrspace(3) @second, i32 %id
  store volatile i64 %mask, ptr %slot
  store i64 %mask, ptr addrspace(3) %in_first
  store i64 %mask, ptr addrspace(3) %in_second
  call void @llvm.nvvm.barrier0()

  %a = load volatile i64, ptr %slot
  %b = load i64, ptr addrspace(3) @first
  %c = load i64, ptr addrspace(3) @second
  %ab = add i64 %a, %b
  %contents = add i64 %ab, %c

  %p = ptrtoint ptr %slot to i64
  %q = ptrtoint ptr addrspace(3) @first to i64
  %r = ptrtoint ptr addrspace(3) @second to i64
  %pq = or i64 %p, %q
  %any = or i64 %pq, %r
  %misaligned = and i64 %any, %mask

  %sum = add i64 %contents, %misaligned
  %at = getelementptr i64, ptr %x, i32 %id
  store i64 %sum, ptr %at
  ret void
}
