; With `core` linked in, a panic is an exception although its handler never ends. A handler that prints still runs.
; RUN: kopt %s --raise-rust | FileCheck %s --check-prefix=SILENT
; RUN: sed 's/^;PRINT//' %s | kopt --raise-rust | FileCheck %s --check-prefix=PRINTS

; SILENT-LABEL: @kernel
; SILENT-NEXT:  debug.throw "bounds" "index out of bounds"
; PRINTS-LABEL: @kernel
; PRINTS-NEXT:  call @_ZN4core9panicking18panic_bounds_check
define ptx_kernel void @kernel(i64 %index) {
  call void @_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE(i64 %index)
  unreachable
}

define internal void @_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE(i64 %index) {
  call void @rust_begin_unwind()
  unreachable
}

; PRINTS-LABEL: func.func private @rust_begin_unwind
; PRINTS:       call @putchar
; PRINTS:       debug.throw "panic"
define internal void @rust_begin_unwind() {
;PRINT call i32 @putchar(i32 33)
  br label %halt
halt:
  br label %halt
}

declare i32 @putchar(i32)
