; A function of libdevice is raised, or linked from the library itself.
; REQUIRES: libdevice
; RUN: kopt %s --target=cuda | FileCheck %s --implicit-check-not=.extern
; RUN: kopt %s %libdevice --target=cuda | FileCheck %s --implicit-check-not=.extern
; CHECK: .entry bessel
declare float @__nv_j0f(float)

define ptx_kernel void @bessel(ptr %p, float %x) {
  %y = call float @__nv_j0f(float %x)
  store float %y, ptr %p
  ret void
}
