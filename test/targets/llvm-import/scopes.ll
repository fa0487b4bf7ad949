; No scope is narrowed: one that kopt lacks becomes the next wider one.
; RUN: kopt %s | FileCheck %s

define void @scopes(ptr %p) {
; CHECK: acquire work_item
  fence syncscope("singlethread") acquire
; CHECK-COUNT-2: acquire subgroup
  fence syncscope("wavefront-one-as") acquire
  fence syncscope("subgroup") acquire
; CHECK-COUNT-2: acquire workgroup
  fence syncscope("block") acquire
  fence syncscope("workgroup") acquire
; CHECK-COUNT-3: acquire device
  fence syncscope("cluster") acquire
  fence syncscope("agent") acquire
  fence syncscope("device") acquire
; CHECK-COUNT-3: acquire system
  fence syncscope("one-as") acquire
  fence syncscope("all_svm_devices") acquire
  fence acquire
; CHECK: atomic.cas {{.*}} acq_rel workgroup
  cmpxchg ptr %p, i32 0, i32 1 syncscope("block") release acquire
; A plain access of this width could be torn.
; CHECK: atomic.load {{.*}} relaxed system
  load atomic i128, ptr %p unordered, align 16
  ret void
}
