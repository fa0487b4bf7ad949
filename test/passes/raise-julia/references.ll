; RUN: kopt %s --raise-julia | FileCheck %s --check-prefixes=CHECK,ALONE
; RUN: sed 's/^;WAIT//' %s | kopt --raise-julia | FileCheck %s --check-prefixes=CHECK,SHARED

; CHECK: mem.interned_objects = [140212963964448]
@"jl_sym#wrap#1" = internal global ptr inttoptr (i64 140212963964448 to ptr), !julia.constgv !{}

; A `Ptr` is published as the user wrote. A reference is so only if some code waits for a pointer.
; CHECK-LABEL: @publish
; CHECK-NEXT:  atomic.store %arg0, %arg1 release
; ALONE-NEXT:  mem.store %arg0, %arg2
; SHARED-NEXT: atomic.store %arg0, %arg2 release system :
; SHARED-NEXT: atomic.load %arg1 acquire
define void @publish(ptr %value, ptr %raw, ptr %object) "julia.fsig"="publish()" {
  store atomic ptr %value, ptr %raw release, align 8, !tbaa !1
  store atomic ptr %value, ptr %object release, align 8, !tbaa !3
;WAIT %seen = load atomic ptr, ptr %raw acquire, align 8, !tbaa !1
  ret void
}

; The host passes a symbol as its own address.
; CHECK-LABEL: @is_wrap
; CHECK:       mem.constant 140212963964448
define i1 @is_wrap(ptr %passed) {
  %wrap = load ptr, ptr @"jl_sym#wrap#1"
  %is_same = icmp eq ptr %passed, %wrap
  ret i1 %is_same
}

; What Julia's rules would change stays in a function of another language.
; CHECK-LABEL: @written_in_c
; CHECK:       mem.store {{.*}} flags<volatile>
; CHECK-NOT:   cf.cond_br
define i64 @written_in_c(ptr %p) {
  %slot = alloca i64
  store volatile i64 1, ptr %slot
  %before = getelementptr i8, ptr %p, i64 -8
  %word = load i64, ptr %before
  %high = and i64 %word, -16
  ret i64 %high
}

!0 = !{!"jtbaa"}
!1 = !{!2, !2, i64 0}
!2 = !{!"jtbaa_data", !0, i64 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"jtbaa_mutab", !2, i64 0}
