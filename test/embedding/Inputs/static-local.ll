; static int first = checked(n);  out[threadIdx.x] = first;
target triple = "nvptx64-nvidia-cuda"

@guard = internal global i64 0, align 8
@first = internal global i32 0, align 4

declare i32 @__cxa_guard_acquire(ptr)
declare void @__cxa_guard_release(ptr)

define internal i32 @checked(i32 %n) noinline {
  %is_negative = icmp slt i32 %n, 0
  br i1 %is_negative, label %throw, label %end
throw:
  call void @llvm.trap()
  unreachable
end:
  ret i32 %n
}

define ptx_kernel void @remember(ptr %out, i32 %n) {
  %won = call i32 @__cxa_guard_acquire(ptr @guard)
  %is_own = icmp ne i32 %won, 0
  br i1 %is_own, label %initialize, label %end
initialize:
  %value = call i32 @checked(i32 %n)
  store i32 %value, ptr @first
  call void @__cxa_guard_release(ptr @guard)
  br label %end
end:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %id
  %kept = load i32, ptr @first
  store i32 %kept, ptr %place
  ret void
}
