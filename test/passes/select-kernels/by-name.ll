; RUN: kopt %s -p 'builtin.module(select-kernels{names=plain})' | FileCheck %s --check-prefix=PLAIN --implicit-check-not=func.func
; PLAIN: func.func {{.*}}@helper
; PLAIN: func.func {{.*}}@plain

; Without names nothing goes.
; RUN: kopt %s --select-kernels | grep -c func.func | grep 7

; A kernel that cannot run does not block the others, and C++ kernels go by their names in the source.
; RUN: not kopt %s --target=cuda
; RUN: kopt %s --target=cuda --only='ops::fold<2,int>' --only='fill(float *)' | FileCheck %s --implicit-check-not=.entry
; CHECK: .entry _ZN3ops4foldILi2EiEEvPT0_
; CHECK: .entry _Z4fillPf

; RUN: not kopt %s --target=cuda --only=fill 2>&1 | FileCheck %s --check-prefix=OVERLOADED
; OVERLOADED: several kernels are called `fill`; write one of `fill(float*)`, `fill(int*)`
; RUN: not kopt %s --target=cuda --only='ops::fold<3, int>' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: unknown kernel `ops::fold<3, int>`; did you mean `ops::fold<2, int>`?

define void @helper() {
  ret void
}

define ptx_kernel void @plain() {
  call void @helper()
  ret void
}

define ptx_kernel void @_ZN3ops4foldILi2EiEEvPT0_(ptr %p) {
  ret void
}

define ptx_kernel void @_Z4fillPf(ptr %p) {
  ret void
}

define ptx_kernel void @_Z4fillPi(ptr %p) {
  ret void
}

define ptx_kernel void @broken() {
  call void @missing()
  ret void
}

declare void @missing()
