; RUN: kopt %s --raise-julia | FileCheck %s

; CHECK-LABEL: @fences_of_a_poll_go
; CHECK-NEXT:  return
define void @fences_of_a_poll_go(ptr %page) {
  fence syncscope("singlethread") seq_cst
  call void @julia.safepoint(ptr %page)
  fence syncscope("singlethread") seq_cst
  ret void
}

; CHECK-LABEL: @fences_of_the_program_stay
; CHECK-COUNT-2: atomic.fence
define void @fences_of_the_program_stay(ptr %p) {
  fence syncscope("singlethread") seq_cst
  store i64 1, ptr %p
  fence syncscope("singlethread") seq_cst
  ret void
}

declare void @julia.safepoint(ptr)
