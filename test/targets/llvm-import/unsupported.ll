; Code without a counterpart is refused at its line, and only if a kernel needs it.
; RUN: kopt %s --kernel=fine --target=cuda | FileCheck %s --check-prefix=FINE
; RUN: not kopt %s --kernel=unsupported --target=cuda 2>&1 | FileCheck %s
; FINE: .entry fine
define void @fine() {
  ret void
}

define void @unsupported(ptr %p, i32 %n) {
  %stack = alloca i8, i32 %n
; CHECK: unsupported.ll:[[@LINE+1]]: error: a kernel cannot use the type fp128
  %wide = load fp128, ptr %p
  store fp128 %wide, ptr %stack
  ret void
}
