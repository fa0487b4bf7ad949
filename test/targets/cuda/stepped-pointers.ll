; A pointer that a loop steps, and then gives to inline assembly, is stepped once in each iteration.

; RUN: kopt %s --target=cuda | FileCheck %s
; CHECK-LABEL: .entry to_assembly
; CHECK:       $L__BB{{.*}}:
; CHECK:         mov.b64 [[COPY:%rd[0-9]+]], [[POINTER:%rd[0-9]+]]; //
; CHECK:         add.s64 [[POINTER]], [[COPY]],
; CHECK-NOT:     add.s64
; CHECK:         prefetch.global.L2::evict_last [[[POINTER]]]
; CHECK-NOT:     add.s64
; CHECK:         bra
; CHECK-LABEL: .entry to_store
; CHECK-NOT:     mov.b64 {{.*}}; //

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @to_assembly(ptr addrspace(1) %start, i64 %step, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next_i, %loop]
  %p = phi ptr addrspace(1) [%start, %entry], [%next_p, %loop]
  %next_p = getelementptr i8, ptr addrspace(1) %p, i64 %step
  call void asm sideeffect "prefetch.global.L2::evict_last [$0];", "l"(ptr addrspace(1) %next_p)
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, %count
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

define ptx_kernel void @to_store(ptr addrspace(1) %start, i64 %step, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next_i, %loop]
  %p = phi ptr addrspace(1) [%start, %entry], [%next_p, %loop]
  %next_p = getelementptr i8, ptr addrspace(1) %p, i64 %step
  store i32 %i, ptr addrspace(1) %next_p
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
