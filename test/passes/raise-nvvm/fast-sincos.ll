; RUN: kopt %s --raise-nvvm | FileCheck %s --implicit-check-not=__nv_

; CUDA's `__sincosf` stores both of its results, and returns nothing.
; CHECK:      %[[SIN:.*]] = math.sin %arg0 fastmath<arcp,afn>
; CHECK-NEXT: %[[COS:.*]] = math.cos %arg0 fastmath<arcp,afn>
; CHECK-NEXT: mem.store %[[SIN]], %arg1
; CHECK-NEXT: mem.store %[[COS]], %arg2
; CHECK-NEXT: return
define void @both(float %x, ptr %sin, ptr %cos) {
  call void @__nv_fast_sincosf(float %x, ptr %sin, ptr %cos)
  ret void
}

declare void @__nv_fast_sincosf(float, ptr, ptr)
