; A field of a launch record is right or refused.
; RUN: kopt %s --raise-amdgcn | FileCheck %s
; RUN: kopt %s --set-target=name=amdgpu --raise-amdgcn | FileCheck %s --check-prefix=AMD --implicit-check-not=debug.
; RUN: sed 's/i32 600/i32 400/' %s | kopt --raise-amdgcn | FileCheck %s --check-prefix=OLD
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @known_through_a_variable
; CHECK-NOT:   {{debug\.|target\.intrinsic}}
; AMD-LABEL:   @known_through_a_variable
; AMD-NOT:     target.intrinsic
; OLD-LABEL:   @known_through_a_variable
; OLD-NOT:     gpu.grid_dim
; OLD:         return
define i32 @known_through_a_variable() {
  %variable = alloca ptr addrspace(4), addrspace(5)
  %record = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  store ptr addrspace(4) %record, ptr addrspace(5) %variable
  %same = load ptr addrspace(4), ptr addrspace(5) %variable
  %count = load i32, ptr addrspace(4) %same
  ret i32 %count
}

; CHECK-LABEL: @size_of_workgroup_memory
; CHECK:       debug.unsupported "foreign-op" "the kernel reads byte 28 of the dispatch packet
; AMD-LABEL:   @size_of_workgroup_memory
; AMD-NEXT:    target.intrinsic amdgpu "llvm.amdgcn.dispatch.ptr"
define i32 @size_of_workgroup_memory() {
  %record = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %record, i64 28
  %size = load i32, ptr addrspace(4) %field
  ret i32 %size
}

; CHECK-LABEL: @any_field
; CHECK:       debug.assert {{.*}} "the kernel reads a field of the dispatch packet
; CHECK-NEXT:  mem.load
define i16 @any_field(i64 %index) {
  %record = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i16, ptr addrspace(4) %record, i64 %index
  %size = load i16, ptr addrspace(4) %field
  ret i16 %size
}

; CHECK-LABEL: @lost_from_sight
; CHECK-NEXT:  target.intrinsic
define ptr addrspace(4) @lost_from_sight() {
  %record = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  ret ptr addrspace(4) %record
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
