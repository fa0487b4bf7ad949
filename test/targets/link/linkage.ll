; Each input keeps its own static function, a strong definition replaces a weak one, and a global may be
; declared in another space than it is defined in.
; RUN: kopt-run %s %S/Inputs/library.ll --launch=%S/Inputs/launch.toml --device=interp | FileCheck %s
; RUN: kopt-run %S/Inputs/library.ll %s --launch=%S/Inputs/launch.toml --device=host | FileCheck %s
; CHECK: [66]

; RUN: kopt %s %S/Inputs/library.ll 2>&1 | FileCheck %s --check-prefix=FLAGS --implicit-check-not=warning:
; FLAGS: #mem.flag<"Dwarf Version", max, 4 : i64>, #mem.flag<"PIC Level", min, 1 : i64>

; RUN: not kopt %S/Inputs/library.ll %S/Inputs/library.ll 2>&1 | FileCheck %s --check-prefix=TWICE
; TWICE: 'scale' is defined in two inputs

; RUN: echo '!llvm.module.flags = !{!0} !0 = !{i32 1, !"wchar_size", i32 2}' > %t.ll
; RUN: not kopt %S/Inputs/library.ll %t.ll 2>&1 | FileCheck %s --check-prefix=CONFLICT
; CONFLICT: the module flag 'wchar_size' is 2

@scale = external global i32
declare i32 @triple(i32)

define internal i32 @helper(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}

define weak i32 @default() {
  ret i32 -1
}

define ptx_kernel void @run(ptr %out) {
  %a = call i32 @default()
  %b = call i32 @helper(i32 %a)
  %c = call i32 @triple(i32 %b)
  %scale = load i32, ptr @scale
  %d = add i32 %c, %scale
  store i32 %d, ptr %out
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 7, !"Dwarf Version", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
