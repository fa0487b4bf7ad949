; RUN: kopt %s --forward-by-value --infer-address-spaces | FileCheck %s
; RUN: kopt-run %s --launch=%S/launch.toml --device=host --check-passes | FileCheck %s --check-prefix=RESULT
; RESULT: read: {{.*}} = [1, 20, 3, 40]
; RESULT: written: {{.*}} = [7, 2, 7, 4]

; CHECK-LABEL: @read
; CHECK-NOT: mem.alloca
; CHECK: mem.load {{.*}} : !mem.ptr<param> -> i32
define ptx_kernel void @read(ptr byval([4 x i32]) %a, ptr byval([4 x i32]) %b, ptr %out) {
entry:
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is_odd = trunc i32 %i to i1
  br i1 %is_odd, label %odd, label %join
odd:
  br label %join
join:
  %chosen = phi ptr [ %a, %entry ], [ %b, %odd ]
  %from = getelementptr i32, ptr %chosen, i32 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %i
  store i32 %x, ptr %to
  ret void
}

; A write through the chosen pointer may be to either copy.
; CHECK-LABEL: @written
; CHECK-COUNT-2: mem.copy
define ptx_kernel void @written(ptr byval([4 x i32]) %a, ptr byval([4 x i32]) %b, ptr %out) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is_odd = trunc i32 %i to i1
  %chosen = select i1 %is_odd, ptr %b, ptr %a
  %changed = getelementptr i32, ptr %chosen, i32 %i
  store i32 7, ptr %changed
  %from = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %i
  store i32 %x, ptr %to
  ret void
}
