; A global that needs a copy for each work-item or workgroup means nothing to the interpreter before it is raised.
; The check of the passes starts after that, and does not take the kernel for a faulty one.

; RUN: sed s/KERNEL/counts/ %S/Inputs/launch.toml > %t.toml
; RUN: kopt-run %s --launch=%t.toml --device=interp --check-passes | FileCheck %s
; RUN: sed s/KERNEL/points/ %S/Inputs/launch.toml > %t.toml
; RUN: kopt-run %s --launch=%t.toml --device=interp --check-passes | FileCheck %s
; CHECK: x: i32[8] = [6, 0, 0, 0, 0, 0, 0, 0]

target triple = "nvptx64-nvidia-cuda"

@mine = internal thread_local global i32 5
@tile = internal addrspace(3) global i32 undef
@table = internal constant ptr addrspacecast (ptr addrspace(3) @tile to ptr)

define ptx_kernel void @counts(ptr %x) {
  %old = load i32, ptr @mine
  %new = add i32 %old, 1
  store i32 %new, ptr @mine
  store atomic i32 %new, ptr %x monotonic, align 4
  ret void
}

define ptx_kernel void @points(ptr %x) {
  %tile = load ptr, ptr @table
  store atomic i32 6, ptr %tile monotonic, align 4
  %six = load atomic i32, ptr %tile monotonic, align 4
  store atomic i32 %six, ptr %x monotonic, align 4
  ret void
}
