; RUN: kopt %s --run-constructors | FileCheck %s
; RUN: sed 's/@late()/@late(i32)/' %s | not kopt --run-constructors 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: must list functions without parameters or results

; CHECK-NOT: global_ctors
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 65535, ptr @late, ptr null }, { i32, ptr, ptr } { i32 101, ptr @early, ptr null }]
@level = internal global i32 0

; CHECK-LABEL: func.func @early()
; CHECK-NOT:   gpu.kernel
; CHECK:       mem.store
define internal spir_kernel void @early() {
  store i32 1, ptr @level
  ret void
}

declare void @late()

; CHECK-LABEL: func.func @reads_it
; CHECK:         atomic.cas
; CHECK:         call @early()
; CHECK-NEXT:    call @late()
; CHECK:         atomic.store {{.*}} release device
; CHECK:         gpu.barrier
; CHECK:         mem.load
define ptx_kernel void @reads_it(ptr %out) {
  %level = load i32, ptr @level
  store i32 %level, ptr %out
  ret void
}

; CHECK-LABEL: func.func @does_not
; CHECK-NEXT:    return
define ptx_kernel void @does_not() {
  ret void
}
