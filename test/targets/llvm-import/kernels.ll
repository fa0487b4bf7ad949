; RUN: kopt %s --kernel=named | FileCheck %s
; RUN: not kopt %s --kernel=nemad 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: no input defines the kernel 'nemad'
; UNKNOWN: did you mean 'named'?

; Typed pointers, and the annotation that came before the calling convention.
; CHECK: func.func @annotated(%arg0: !mem.ptr<global>) attributes {gpu.kernel}
; CHECK: func.func private @annotated.called.0(%arg0: !mem.ptr<global>) {
define void @annotated(float addrspace(1)* %p) {
  ret void
}

; CHECK: func.func @named(%arg0: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 24, align = 8>}) attributes {gpu.kernel}
; CHECK: mem.constant 0 {julia.task}
; CHECK: call @annotated.called.0
define void @named({}*** swiftself %task, [3 x i64] addrspace(11)* align 8 dereferenceable(24) %array) {
  call void @annotated(float addrspace(1)* null)
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{void (float addrspace(1)*)* @annotated, !"kernel", i32 1}
