; A target imports only what its kernels reach, through calls and through globals. Without one, all is imported.

; DEFINE: %{first} = --mlir-print-ir-before=internalize --mlir-print-ir-module-scope --mlir-disable-threading -o %t
; RUN: kopt %s --target=cuda %{first} 2>&1 | FileCheck %s --check-prefixes=CHECK,BOTH --implicit-check-not=@unused
; RUN: kopt %s --target=cuda --only=first %{first} 2>&1 | FileCheck %s --implicit-check-not=@second
; RUN: kopt %s --import-only --reached-from --reached-from=first | FileCheck %s --implicit-check-not=@second
; RUN: kopt %s --import-only --reached-from | FileCheck %s --check-prefixes=CHECK,BOTH --implicit-check-not=@unused
; RUN: kopt %s | FileCheck %s --check-prefix=ALL

; CHECK: func.func @in_table(
; CHECK: func.func @first(
; CHECK: func.func @called(
; BOTH:  func.func @second(
; ALL:   func.func @unused(

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) global ptr @in_table

define void @in_table() {
  ret void
}

define ptx_kernel void @first() {
  call void @called()
  ret void
}

define void @called() {
  ret void
}

define void @unused() {
  ret void
}

define ptx_kernel void @second() {
  ret void
}
