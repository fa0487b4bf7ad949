; Calls that an optimizer merged still print the right format and name the right line.
; RUN: not kopt-run %s --launch=%S/../../run/frontends/Inputs/launch.toml --device=interp > %t.out 2> %t.err
; RUN: cat %t.out %t.err | FileCheck %s
; RUN: not kopt-run %s --launch=%S/../../run/frontends/Inputs/launch.toml --device=host > %t.out 2> %t.err
; RUN: cat %t.out %t.err | FileCheck %s
; CHECK-NOT: few
; CHECK: many
; CHECK-NOT: few
; CHECK: a.cu:9
@few = constant [5 x i8] c"few\0A\00"
@many = constant [6 x i8] c"many\0A\00"
@file = constant [5 x i8] c"a.cu\00"

define ptx_kernel void @run(ptr %input, ptr %output, i32 %n) {
entry:
  %is_few = icmp ult i32 %n, 4
  %format = select i1 %is_few, ptr @few, ptr @many
  call i32 @vprintf(ptr %format, ptr null)
  br i1 %is_few, label %fail, label %second
second:
  br label %fail
fail:
  %line = phi i32 [ 7, %entry ], [ 9, %second ]
  call void @__assertfail(ptr null, ptr @file, i32 %line, ptr null, i64 1)
  unreachable
}

declare i32 @vprintf(ptr, ptr)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)
