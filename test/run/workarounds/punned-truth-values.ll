; The bits of a truth value that was converted to a float, and the other way around. A loop makes `ptxas` look closer.

; RUN: kopt %s --target=cuda -o %t.ptx && FileCheck %s --check-prefix=HIDDEN < %t.ptx
; RUN: %if ptxas %{ ptxas -arch=sm_90 %t.ptx -o %t.cubin %}
; HIDDEN-LABEL: .entry punned
; HIDDEN-DAG: not.b32 %bits, %bits; cvt.u64.u32
; HIDDEN-DAG: not.b32 %bits, %bits; cvt.f64.f32
; HIDDEN-LABEL: .entry converted
; HIDDEN-NOT: not.b

; RUN: kopt %s --target=cuda --features=-punned-truth-values | FileCheck %s --check-prefix=PLAIN
; PLAIN-NOT: not.b32 %bits

; RUN: kopt-run %s --launch=%S/Inputs/punned-truth-values.toml | FileCheck %s
; RUN: %if cuda-gpu %{ kopt-run %s --launch=%S/Inputs/punned-truth-values.toml --device=cuda | FileCheck %s %}
; CHECK: x: u64[6] = [1065353221, 3936146074321813504, 77, 77, 77, 0]

define ptx_kernel void @punned(ptr %x, i64 %count, i64 %a, i32 %b) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 2, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %x, i64 %i
  store i64 %a, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  %first = icmp eq i64 %a, 77
  %second = icmp eq i32 %b, 77
  %both = and i1 %first, %second
  %one = uitofp i1 %both to float
  %bits = bitcast float %one to i32
  %wide = zext i32 %bits to i64
  %sum = add i64 %wide, %count
  store i64 %sum, ptr %x
  %bit = zext i1 %both to i32
  %tiny = bitcast i32 %bit to float
  %double = fpext float %tiny to double
  %y = getelementptr i64, ptr %x, i64 1
  store double %double, ptr %y
  ret void
}

; Its registers have the same names, but each is read as what it is.
define ptx_kernel void @converted(ptr %x, i32 %a, i32 %b, float %c) {
  %less = icmp slt i32 %a, %b
  %one = uitofp i1 %less to float
  store float %one, ptr %x
  %half = fptrunc float %c to half
  %bits = bitcast half %half to i16
  %wide = zext i16 %bits to i64
  %y = getelementptr i64, ptr %x, i64 1
  store i64 %wide, ptr %y
  ret void
}
