; An overlay reaches a static function two calls down, in another input.
; RUN: echo 'define i32 @helper(i32 %%x) { ret i32 100 }' > %t.deep.ll
; RUN: kopt-run %s %S/Inputs/library.ll --overlay=%t.deep.ll --launch=%S/Inputs/launch.toml | FileCheck %s --check-prefix=DEEP
; DEEP: [100]

; The overlay may be MLIR, and of two the last wins.
; RUN: echo 'func.func @helper(%%x: i32) -> i32 { return %%x : i32 }' > %t.mlir
; RUN: kopt-run %s %S/Inputs/library.ll --overlay=%t.deep.ll --overlay=%t.mlir --launch=%S/Inputs/launch.toml | FileCheck %s --check-prefix=LAST
; LAST: [5]

; A plain function that replaces a kernel becomes one.
; RUN: echo 'define void @run(ptr %%out) { store i32 9, ptr %%out ret void }' > %t.kernel.ll
; RUN: kopt-run %s --overlay=%t.kernel.ll --launch=%S/Inputs/launch.toml | FileCheck %s --check-prefix=KERNEL
; KERNEL: [9]

; RUN: echo 'define i64 @helper(i32 %%x) { ret i64 1 }' > %t.wrong.ll
; RUN: not kopt %s %S/Inputs/library.ll --overlay=%t.wrong.ll 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: the overlay's 'helper' has the type '(i32) -> i64', but replaces one of type '(i32) -> i32'
declare i32 @triple(i32)

define ptx_kernel void @run(ptr %out) {
  %x = call i32 @triple(i32 5)
  store i32 %x, ptr %out
  ret void
}
