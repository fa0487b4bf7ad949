; Messages call a C++ kernel as its source does.

; RUN: echo 'launch = { kernel = "ops::check", grid = 1, block = 1, args = [{ i32 = 0 }] }' > %t.toml
; RUN: not kopt-run %s --launch=%t.toml 2>&1 | FileCheck %s
; RUN: not kopt-run %s --launch=%t.toml --device=interp 2>&1 | FileCheck %s
; CHECK: kernel `ops::check` raised an exception

; RUN: sed s/i32/f32/ %t.toml > %t.wrong.toml
; RUN: not kopt-run %s --launch=%t.wrong.toml --device=interp 2>&1 | FileCheck %s --check-prefix=ARGUMENT
; ARGUMENT: argument 1 of kernel `ops::check` must be

define ptx_kernel void @_ZN3ops5checkEi(i32 %n) {
  call void @llvm.trap()
  unreachable
}
