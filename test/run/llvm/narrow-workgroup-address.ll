; Static and dynamic workgroup addresses survive 32 bits.
; DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/eight.toml
; RUN: %{run} --device=interp | FileCheck %s
; RUN: %{run} --device=host | FileCheck %s
; RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
; RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
; CHECK: out: i32[8] = [71, 6, 51, 4, 31, 2, 11, 0]
target triple = "nvptx64-nvidia-cuda"

@fixed = internal addrspace(3) global [8 x i32] undef
@dynamic = external addrspace(3) global [0 x i32]

define ptx_kernel void @run(ptr %out) {
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %in_fixed = getelementptr i32, ptr addrspace(3) @fixed, i32 %item
  store i32 %item, ptr addrspace(3) %in_fixed
  %tens = mul i32 %item, 10
  %marked = add i32 %tens, 1
  %in_dynamic = getelementptr i32, ptr addrspace(3) @dynamic, i32 %item
  store i32 %marked, ptr addrspace(3) %in_dynamic
  call void @llvm.nvvm.barrier0()

  %is_odd = trunc i32 %item to i1
  %base = select i1 %is_odd, i32 ptrtoint (ptr addrspace(3) @fixed to i32), i32 ptrtoint (ptr addrspace(3) @dynamic to i32)
  %mirrored = xor i32 %item, 7
  %bytes = shl i32 %mirrored, 2
  %address = add i32 %base, %bytes
  %from = inttoptr i32 %address to ptr addrspace(3)
  %value = load i32, ptr addrspace(3) %from
  %to = getelementptr i32, ptr %out, i32 %item
  store i32 %value, ptr %to
  ret void
}
