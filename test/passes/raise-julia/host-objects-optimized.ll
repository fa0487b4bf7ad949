; In optimized output, only `!tbaa` tells a read of a header or of a symbol's hash from one of the user's data.
;
; RUN: split-file %s %t
; RUN: not kopt-run %t/module.ll --kernel=is_int --launch=%t/launch.toml --device=host 2>&1 | FileCheck %s --check-prefix=TYPE
; TYPE: host-memory: the kernel asks for the type of an object that only the host knows

; RUN: sed '/^@/d; /^  {/d' %t/module.ll > %t/bare.ll
; RUN: not kopt %t/bare.ll --kernel=is_int --target=host 2>&1 | FileCheck %s --check-prefix=BARE
; BARE: error: the kernel exchanges a type, a singleton or a constant object with the host

; RUN: kopt %t/module.ll --kernel=is_int --raise-julia | FileCheck %s
; CHECK-LABEL:   @hashes
; CHECK-COUNT-2:   debug.unsupported "host-address"
; CHECK-LABEL:   @third_of_tuple
; CHECK-NOT:       debug.

;--- module.ll
@julia.objects = weak externally_initialized global [1 x ptr] [ptr getelementptr (i8, ptr @nothing, i64 16)], !julia.constgv !{}
@nothing = private constant { i64, ptr } { i64 140000000001000, ptr getelementptr (i8, ptr @"+Core.Nothing#1", i64 16) }
@"+Core.Nothing#1" = private constant { [5 x i64], ptr, ptr }
  { [5 x i64] [i64 140000000003000, i64 32, i64 0, i64 0, i64 0], ptr null, ptr getelementptr (i8, ptr @nothing, i64 16) }

define swiftcc void @is_int(ptr nonnull swiftself %pgcstack, ptr %out, ptr %object) {
  %place = getelementptr inbounds i64, ptr %object, i64 -1
  %header = load atomic volatile i64, ptr %place unordered, align 8, !tbaa !3
  %tag = and i64 %header, -16
  %is_int = icmp eq i64 %tag, 256
  %answer = zext i1 %is_int to i64
  store i64 %answer, ptr %out
  ret void
}

define swiftcc i64 @hashes(ptr nonnull swiftself %pgcstack, ptr %symbol, ptr %roots) {
  %place = getelementptr inbounds i64, ptr %symbol, i64 2
  %hash = load i64, ptr %place, !tbaa !1
  %other = load ptr, ptr %roots
  %other_place = getelementptr inbounds i64, ptr %other, i64 2
  %other_hash = load i64, ptr %other_place, !tbaa !1
  %sum = add i64 %hash, %other_hash
  ret i64 %sum
}

define swiftcc i64 @third_of_tuple(ptr nonnull swiftself %pgcstack, ptr dereferenceable(24) %tuple) {
  %place = getelementptr inbounds i64, ptr %tuple, i64 2
  %third = load i64, ptr %place, !tbaa !1
  ret i64 %third
}

!0 = !{!"jtbaa"}
!1 = !{!2, !2, i64 0}
!2 = !{!"jtbaa_const", !0, i64 0}
!3 = !{!4, !4, i64 0}
!4 = !{!"jtbaa_tag", !0, i64 0}

;--- launch.toml
buffers.out = { type = "i64", shape = [1] }
buffers.object = { type = "i64", shape = [1] }
launch = [{ kernel = "is_int", grid = [1], block = [1], args = [{ buffer = "out" }, { buffer = "object" }] }]
