; RUN: kopt %s --raise-c-library --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
@format = constant [12 x i8] c"%*d %% %lld\00"
@text = constant [6 x i8] c"n > 0\00"
@file = constant [5 x i8] c"a.cu\00"

; CHECK-LABEL: @calls
; CHECK: gpu.printf "%*d %% %lld", {{.*}} : i32, i32, i64
; CHECK: gpu.printf "%*d %% %lld", {{.*}} : i32, i32, i64
; CHECK: call @vprintf
; CHECK: math.tanh
; CHECK: call @mad
; CHECK: mem.new
; CHECK: debug.throw "assertion" "n > 0" loc("a.cu":7:0)
define void @calls(ptr %p) {
  call i32 @vprintf(ptr @format, ptr %p)
  call i32 (ptr, ...) @printf(ptr @format, i32 1, i32 2, i64 3)
  call i32 @vprintf(ptr %p, ptr null)
  call float @tanhf(float 1.0)
  call float @mad(float 1.0, float 1.0, float 1.0)
  call ptr @malloc(i64 8)
  call void @__assertfail(ptr @text, ptr @file, i32 7, ptr null, i64 1)
  unreachable
}

declare i32 @vprintf(ptr, ptr)
declare i32 @printf(ptr, ...)
declare float @tanhf(float)
declare float @mad(float, float, float)
declare ptr @malloc(i64)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)
