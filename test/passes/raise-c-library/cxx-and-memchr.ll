; RUN: echo 'buffers.y = { type = "i64", shape = [3] }' > %t.toml
; RUN: echo 'launch = [{ kernel = "search", grid = [1], block = [1], args = [{ buffer = "y" }] }]' >> %t.toml
; RUN: kopt-run %s --launch=%t.toml --device=interp | FileCheck %s --check-prefix=FOUND
; RUN: kopt %s --raise-c-library | FileCheck %s
@text = private constant [6 x i8] c"array\00"

; The first of two; one past the limit; and nothing to search.
; FOUND: y: i64[3] = [1, 0, 0]
define ptx_kernel void @search(ptr %y) {
  %found = call ptr @memchr(ptr @text, i32 370, i64 5)
  %address = ptrtoint ptr %found to i64
  %position = sub i64 %address, ptrtoint (ptr @text to i64)
  store i64 %position, ptr %y
  %beyond = call ptr @memchr(ptr @text, i32 121, i64 4)
  %second = getelementptr ptr, ptr %y, i64 1
  store ptr %beyond, ptr %second
  %empty = call ptr @memchr(ptr null, i32 0, i64 0)
  %third = getelementptr ptr, ptr %y, i64 2
  store ptr %empty, ptr %third
  ret void
}

; CHECK-LABEL: @at
; CHECK:       debug.throw "bounds" "std::out_of_range: array"
define void @at() {
  call void @_ZSt20__throw_out_of_rangePKc(ptr @text)
  unreachable
}

declare ptr @memchr(ptr, i32, i64)
declare void @_ZSt20__throw_out_of_rangePKc(ptr)
