; RUN: kopt %s --raise-opencl | FileCheck %s
target triple = "spir64"
declare void @_Z18work_group_barrierj12memory_scope(i32, i32)
declare void @_Z17sub_group_barrierj12memory_scope(i32, i32)

; CHECK-LABEL: @global_memory_across_the_device
; CHECK:       atomic.fence acq_rel device
; CHECK-NEXT:  gpu.barrier
; CHECK-NEXT:  atomic.fence acq_rel device
define void @global_memory_across_the_device() {
  call void @_Z18work_group_barrierj12memory_scope(i32 2, i32 2)
  ret void
}

; CHECK-LABEL: @local_memory_is_the_workgroups_own
; CHECK-NOT:   atomic.fence
define void @local_memory_is_the_workgroups_own() {
  call void @_Z18work_group_barrierj12memory_scope(i32 1, i32 2)
  ret void
}

; CHECK-LABEL: @sub_group_with_a_wider_scope
; CHECK:       atomic.fence acq_rel workgroup
; CHECK-NEXT:  subgroup.barrier
define void @sub_group_with_a_wider_scope() {
  call void @_Z17sub_group_barrierj12memory_scope(i32 1, i32 1)
  ret void
}
