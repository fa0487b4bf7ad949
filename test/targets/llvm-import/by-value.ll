; A by-value parameter that is only read is not copied to local memory: not at a run-time index, not through
; a chosen pointer, and not when it arrives as a value. One that is written at a run-time index is.
; RUN: kopt %s --target=cuda | FileCheck %s

; CHECK-LABEL: .entry chosen
; CHECK-NOT: .local
define ptx_kernel void @chosen(ptr byval([64 x ptr]) %a, ptr byval([64 x ptr]) %b, i64 %i, i1 %c) {
  %table = select i1 %c, ptr %a, ptr %b
  %entry = getelementptr ptr, ptr %table, i64 %i
  %out = load ptr, ptr %entry
; CHECK: st.global
  store i32 1, ptr %out
  ret void
}

; CHECK-LABEL: .entry as_value
; CHECK-NOT: .local
define ptx_kernel void @as_value([64 x i32] %values, i64 %i, ptr %out) {
  %copy = alloca [64 x i32]
  store [64 x i32] %values, ptr %copy
  %entry = getelementptr i32, ptr %copy, i64 %i
  %x = load i32, ptr %entry
  store i32 %x, ptr %out
  ret void
}

; CHECK-LABEL: .entry written
; CHECK: .local
define ptx_kernel void @written(ptr byval([64 x i32]) %a, i64 %i, i64 %j, ptr %out) {
  %first = getelementptr i32, ptr %a, i64 %i
  store i32 1, ptr %first
  %second = getelementptr i32, ptr %a, i64 %j
  %x = load i32, ptr %second
  store i32 %x, ptr %out
  ret void
}
