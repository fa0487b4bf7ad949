; Rust's `spin_loop` is an instruction of the processor that rustc compiles for, and only a hint.
; RUN: kopt %s | FileCheck %s --implicit-check-not=llvm.

; CHECK-LABEL: @wait
; CHECK-NEXT:  return
define void @wait() {
  call void @llvm.x86.sse2.pause()
  call void @llvm.aarch64.isb(i32 15)
  ret void
}
