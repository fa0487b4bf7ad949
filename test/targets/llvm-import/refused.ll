; What would change a result, or might, is refused at its line, and only if a kernel needs it.
; RUN: kopt %s --kernel=fine --target=cuda | FileCheck %s --check-prefix=FINE
; RUN: not kopt %s --kernel=refused --target=cuda 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

module asm ".global .u32 counter;"

@image = addrspace(1) global i64 0
@filled = addrspace(3) global i32 1
@zeroed = addrspace(3) global i32 0
@shared_local = thread_local addrspace(1) global i32 0

; FINE: .entry fine
define void @fine(ptr nonnull "enzyme_type"="x" %p) sanitize_address "frame-pointer"="all" "no-builtin-sin" !anything !{} {
  call coldcc void @harmless() [ "jl_roots"(ptr %p) ], !whatever !{}
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  call void asm sideeffect "", ""()
  store i32 0, ptr addrspace(3) @zeroed
  fence syncscope("galaxy") seq_cst
  ret void
}

define coldcc void @harmless() {
  ret void
}

; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the string attribute 'rounds-up': kopt does not know whether it changes the result
define void @unknown() "rounds-up" {
  ret void
}

; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the attribute 'presplitcoroutine': the function is a coroutine
define void @coroutine() presplitcoroutine {
  ret void
}

define cc300 void @foreign() {
  ret void
}

; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the symbol property 'prologue'
define void @prologue() prologue i8 144 {
  ret void
}

define void @variadic(...) {
  ret void
}

define void @thunk(...) {
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} a 'musttail' call that forwards variable arguments
  musttail call void (...) @variadic(...)
  ret void
}

declare void @forbidden() "dontcall-error"

define void @refused(ptr %p, i32 %choice) {
  switch i32 %choice, label %rest [ i32 0, label %a
                                    i32 1, label %b
                                    i32 2, label %c
                                    i32 3, label %d ]
a:
  call void @unknown()
  ret void
b:
  call void @coroutine()
  ret void
c:
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the calling convention '300'
  call cc300 void @foreign()
  ret void
d:
  call void @prologue()
  ret void
rest:
  call void (...) @thunk(i32 1)
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the string attribute 'dontcall-error'
  call void @forbidden()
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the operand bundle 'fp.round'
  call void @harmless() [ "fp.round"(i32 1) ]
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the symbol property 'module-asm'
  call void asm sideeffect "red.global.add.u32 [counter], 1;", ""()
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} the NVVM annotation 'texture'
  store ptr addrspace(1) @image, ptr %p
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} workgroup memory that has an initial value, such as 'filled'
  store i32 0, ptr addrspace(3) @filled
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} a thread-local variable in an address space that work-items share
  store i32 0, ptr addrspace(1) @shared_local
; CHECK-DAG: refused.ll:[[@LINE+1]]{{.*}} an atomic access of i64 at an address that is not a multiple of its size
  atomicrmw add ptr %p, i64 1 monotonic, align 4
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @image, !"texture", i32 1}
