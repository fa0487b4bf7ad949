; RUN: kopt %s --raise-rust --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
@file = constant [4 x i8] c"a.rs"
@place = constant { ptr, i64, i32, i32 } { ptr @file, i64 4, i32 17, i32 5 }
@text = constant [7 x i8] c"no luck"

; CHECK-LABEL: @index
; CHECK: debug.throw "bounds" "index out of bounds: the len is 0 but the index is 1" loc("a.rs":17:5)
define void @index() {
  call void @_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE(i64 1, i64 0, ptr @place)
  unreachable
}

; A function that passes its caller's place on is located at the call.
; CHECK-LABEL: @tracks_caller
; CHECK: debug.throw "panic" "no luck"
; CHECK-LABEL: @caller
; CHECK: call @tracks_caller{{.*}} loc("a.rs":17:5)
; CHECK: call @_ZN4core5slice6memchr17h0123456789abcdefE
define void @tracks_caller(ptr %place) {
  call void @_ZN4core9panicking5panic17h0123456789abcdefE(ptr @text, i64 7, ptr %place)
  unreachable
}

define void @caller() {
  call void @tracks_caller(ptr @place)
  call void @_ZN4core5slice6memchr17h0123456789abcdefE()
  ret void
}

declare void @_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE(i64, i64, ptr)
declare void @_ZN4core9panicking5panic17h0123456789abcdefE(ptr, i64, ptr)
declare void @_ZN4core5slice6memchr17h0123456789abcdefE()
