; The address of a weak declaration that no input defines is null, in code and in initializers.
; DEFINE: %{run} = kopt-run %s --launch=%S/Inputs/eight.toml
; RUN: %{run} --device=interp | FileCheck %s
; RUN: %{run} --device=host | FileCheck %s
; CHECK: out: i32[8] = [3, 3, 3, 3, 3, 3, 3, 3]
; RUN: echo '@variable = global i32 0' > %t.ll
; RUN: %{run} %t.ll --device=host | FileCheck %s --check-prefix=DEFINED
; DEFINED: out: i32[8] = [0, 0, 0, 0, 0, 0, 0, 0]

@variable = extern_weak global i32
@pointer = internal global ptr @variable
declare extern_weak void @hook()

define ptx_kernel void @run(ptr %out) {
  %has_hook = icmp ne ptr @hook, null
  br i1 %has_hook, label %call, label %rest
call:
  call void @hook()
  ret void
rest:
  %lacks = icmp eq ptr @variable, null
  %stored = load ptr, ptr @pointer
  %is_null = icmp eq ptr %stored, null
  %low = zext i1 %lacks to i32
  %high = select i1 %is_null, i32 2, i32 0
  %both = or i32 %low, %high
  %item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr i32, ptr %out, i32 %item
  store i32 %both, ptr %to
  ret void
}
