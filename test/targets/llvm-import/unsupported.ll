; Code without a counterpart is refused at its line, and only if a kernel needs it.
; RUN: kopt %s --kernel=fine --target=cuda | FileCheck %s --check-prefix=FINE
; RUN: not kopt %s --kernel=unsupported --target=cuda 2>&1 | FileCheck %s
; FINE: .entry fine
define void @fine() {
  ret void
}

define void @unsupported(ptr %p, i32 %n) {
; CHECK-DAG: cannot use a stack allocation whose size is not constant
; CHECK-DAG: unsupported.ll:[[@LINE+1]]
  %stack = alloca i8, i32 %n
; CHECK-DAG: cannot use the type fp128
  %wide = load fp128, ptr %p
  store fp128 %wide, ptr %stack
  ret void
}

; RUN: kopt %s | FileCheck %s --check-prefix=LOOP
; LOOP-LABEL: func.func @slots
; LOOP: mem.alloca 2
; LOOP: cannot use a stack allocation inside a loop
; LOOP-NOT: cannot use
define void @slots(i1 %again) {
  br label %loop
loop:
  %inside = alloca i8
  br i1 %again, label %loop, label %done
done:
  %after = alloca i16
  ret void
}
