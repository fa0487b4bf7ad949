; What speed depends on survives the import.
; RUN: kopt %s | kopt | FileCheck %s

; CHECK: func.func @loop(%arg0: !mem.ptr<global> {mem.align = 16 : i64, mem.noalias, mem.readonly}
; CHECK: mem.load {{.*}} align 16 flags<invariant> {alias_type = #mem.alias_type<"float", parent = #mem.alias_type<"char", parent = "C">>}
; CHECK: arith.mulf {{.*}} fastmath<nnan,contract>
; CHECK: arith.shrui {{.*}} exact
; CHECK: arith.addi {{.*}} overflow<nsw, nuw>
; CHECK: atomic.rmw addf {{.*}} acq_rel workgroup
; CHECK: cf.cond_br {{.*}} {target.unroll = 4 : i64}
define void @loop(ptr addrspace(1) noalias readonly align 16 %p, ptr %sum) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %x = load float, ptr addrspace(1) %p, align 16, !invariant.load !{}, !tbaa !0
  %y = fmul nnan contract float %x, %x
  %half = lshr exact i32 %i, 1
  %next = add nuw nsw i32 %i, 2
  %old = atomicrmw fadd ptr %sum, float %y syncscope("block") acq_rel
  %again = icmp ult i32 %half, 9
  br i1 %again, label %body, label %done, !llvm.loop !4
done:
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"float", !2, i64 0}
!2 = !{!"char", !3, i64 0}
!3 = !{!"C"}
!4 = distinct !{!4, !{!"llvm.loop.unroll.count", i32 4}}
