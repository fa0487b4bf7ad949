; Each work-item starts with its own copy of a thread-local variable, and keeps it across calls and barriers.
; DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/eight.toml
; RUN: %{run} --device=interp | FileCheck %s
; RUN: %{run} --device=host | FileCheck %s
; RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
; RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
; CHECK: out: i32[8] = [100, 102, 104, 106, 108, 110, 112, 114]

@mine = internal thread_local global i32 100

define internal void @add(i32 %amount) {
  %p = call ptr @llvm.threadlocal.address.p0(ptr @mine)
  %old = load i32, ptr %p
  %new = add i32 %old, %amount
  store i32 %new, ptr %p
  ret void
}

define ptx_kernel void @run(ptr %out) {
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @add(i32 %item)
  call void @llvm.nvvm.barrier0()
  call void @add(i32 %item)
  %last = load i32, ptr @mine
  %to = getelementptr i32, ptr %out, i32 %item
  store i32 %last, ptr %to
  ret void
}
