; RUN: kopt %s | kopt | FileCheck %s
target datalayout = "e-i64:32"
%Pair = type { i8, {}, i64 }

; The source's layout puts the i64 at offset 4, and the empty struct has no value.
; CHECK-LABEL: func.func @flattened(%arg0: !mem.ptr<generic>, %arg1: i1) -> (i8, i64)
; CHECK: mem.load %arg0 align 8 : {{.*}} -> i8
; CHECK: %[[FIELD:.*]] = mem.offset inbounds %arg0, %c4_i64
; CHECK: mem.load %[[FIELD]] align 4 : {{.*}} -> i64
; CHECK-COUNT-2: arith.select
define %Pair @flattened(ptr %p, i1 %c) {
  %a = load %Pair, ptr %p, align 8
  %b = select i1 %c, %Pair %a, %Pair { i8 1, {} zeroinitializer, i64 2 }
  ret %Pair %b
}

; CHECK-LABEL: func.func @large_is_copied
; CHECK: %[[SLOT:.*]] = mem.alloca 400000
; CHECK: mem.copy %arg0 to %[[SLOT]]
; CHECK: mem.fill %arg0
; CHECK: mem.copy %[[SLOT]] to %arg1
define void @large_is_copied(ptr %from, ptr %to) {
  %all = load [100000 x i32], ptr %from
  store [100000 x i32] zeroinitializer, ptr %from
  store [100000 x i32] %all, ptr %to
  ret void
}

; CHECK-LABEL: func.func @kernel(
; CHECK-SAME: %arg0: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 12, align = 4>}
; CHECK-SAME: %arg1: !mem.ptr<param> {mem.by_value = #mem.by_value<size = 8, align = 8>}
; CHECK-SAME: gpu.kernel, launch.max_block_items = 256
; CHECK: mem.copy %arg1 to
define ptx_kernel void @kernel(%Pair %pair, ptr byval([2 x i32]) align 8 %written) "nvvm.maxntid"="16,16" {
  store i32 0, ptr %written
  ret void
}

; CHECK-LABEL: func.func @vector_of_pointers(%arg0: !mem.ptr<global>, %arg1: vector<2xi64>) -> (!mem.ptr<global>, !mem.ptr<global>)
; CHECK-COUNT-2: mem.offset %arg0
define <2 x ptr addrspace(1)> @vector_of_pointers(ptr addrspace(1) %p, <2 x i64> %i) {
  %all = getelementptr float, ptr addrspace(1) %p, <2 x i64> %i
  ret <2 x ptr addrspace(1)> %all
}

; CHECK-LABEL: func.func @undef_is_not_poison
; CHECK: mem.undef : i32
; CHECK: ub.poison : f32
define { i32, float } @undef_is_not_poison() {
  ret { i32, float } { i32 undef, float poison }
}
