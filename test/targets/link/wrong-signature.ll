; RUN: not kopt %s %S/Inputs/library.ll 2>&1 | FileCheck %s
declare i32 @triple(float)

define ptx_kernel void @run() {
; CHECK: 'triple' is called as '(f32) -> i32', but another input gives it the type '(i32) -> i32'
; CHECK: wrong-signature.ll:[[@LINE+1]]
  %x = call i32 @triple(float 1.0)
  ret void
}
