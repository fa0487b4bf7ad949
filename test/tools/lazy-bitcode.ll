; For a target, bitcode is read only as far as the kernels reach: through calls, globals and constant expressions.
; The function that none reaches is invalid, which shows when it is read.

; REQUIRES: llvm-tools
; RUN: opt -disable-verify %s -o %t.bc
; RUN: kopt %t.bc --import-only --reached-from | FileCheck %s --check-prefixes=CHECK,BOTH --implicit-check-not=@unused
; RUN: kopt %t.bc --import-only --reached-from=first | FileCheck %s --implicit-check-not=@second
; RUN: kopt %t.bc --target=cuda | FileCheck %s --check-prefix=PTX
; RUN: not kopt %t.bc 2>&1 | FileCheck %s --check-prefix=INVALID
; RUN: not kopt %t.bc --target=cuda --kernel=unused 2>&1 | FileCheck %s --check-prefix=INVALID

; CHECK:   func.func @in_table(
; CHECK:   func.func @called_from_table(
; CHECK:   func.func @first(
; CHECK:   func.func @in_expression(
; BOTH:    func.func @second(
; PTX:     .entry first
; PTX:     .entry second
; INVALID: invalid LLVM IR

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) global ptr @in_table

define void @in_table() {
  call void @called_from_table()
  ret void
}

define void @called_from_table() {
  ret void
}

define ptx_kernel void @first(ptr addrspace(1) %out) {
  store i64 ptrtoint (ptr @in_expression to i64), ptr addrspace(1) %out
  ret void
}

define void @in_expression() {
  ret void
}

define i32 @unused() {
  %x = add i32 %x, 1
  ret i32 %x
}

define ptx_kernel void @second() {
  ret void
}
