; An exception in the initializer of a static local gives its guard back, and only on that path.

; RUN: kopt %s -p 'builtin.module(raise,lower-exceptions,sroa)' | FileCheck %s
; CHECK: %[[GUARD:.*]] = mem.address_of @guard
; CHECK: atomic.cas {{.*}}atomic.claims_guard
; CHECK: mem.compare ne
; CHECK: atomic.cas {{.*}} release
; CHECK-NOT: atomic.cas {{.*}} release
; RUN: kopt %s --target=vulkan -o %t.spv
; RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX
; PTX: atom.{{.*}}cas.b32 {{.*}}, 256, 0;

target triple = "nvptx64-nvidia-cuda"

@guard = internal global i64 0, align 8

declare i32 @__cxa_guard_acquire(ptr)
declare void @__cxa_guard_release(ptr)

define ptx_kernel void @k(i1 %fails) {
  %won = call i32 @__cxa_guard_acquire(ptr @guard)
  %is_own = icmp ne i32 %won, 0
  br i1 %is_own, label %initialize, label %end
initialize:
  br i1 %fails, label %throw, label %finish
throw:
  call void @llvm.trap()
  unreachable
finish:
  call void @__cxa_guard_release(ptr @guard)
  br label %end
end:
  ret void
}
