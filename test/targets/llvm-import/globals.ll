; RUN: kopt %s | kopt | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: mem.global @first global 16 align 8 readonly = "\07" {relocations = [#mem.relocation<at = 8, @second, addend = 4, generic>]}
@first = constant { i32, ptr } { i32 7, ptr addrspacecast (ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @second, i64 4) to ptr) }, align 8
; CHECK: mem.global @second constant 8 align 8 readonly {mem.weak, relocations = [#mem.relocation<at = 0, @first, addend = 0, generic>]}
@second = weak_odr addrspace(4) constant ptr @first, align 8
; CHECK: mem.global @unnamed.0 workgroup 64 align 4 {sym_visibility = "private"}
@0 = internal addrspace(3) global [16 x float] zeroinitializer, align 4
; CHECK: mem.global @elsewhere global 4 align 4 external
@elsewhere = external global i32
; CHECK-NOT: mem.global
@dynamic = external addrspace(3) global [0 x i8]
@llvm.used = appending global [1 x ptr] [ptr @first]

; CHECK: mem.dynamic_workgroup
define ptr addrspace(3) @launch_sized() {
  ret ptr addrspace(3) @dynamic
}
