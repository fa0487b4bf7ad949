; A function of libdevice that is not raised is named, and links from the library itself.
; REQUIRES: libdevice
; RUN: not kopt %s --target=cuda 2>&1 | FileCheck %s --check-prefix=MISSING
; RUN: kopt %s %libdevice --target=cuda | FileCheck %s --implicit-check-not=.extern
; MISSING: '__nv_j0f', which is undefined
; CHECK: .entry bessel
declare float @__nv_j0f(float)

define ptx_kernel void @bessel(ptr %p, float %x) {
  %y = call float @__nv_j0f(float %x)
  store float %y, ptr %p
  ret void
}
