@table = constant [4 x i32] [i32 3, i32 5, i32 7, i32 11]
@calls = addrspace(1) global i32 0
@format = constant [9 x i8] c"item %d\0A\00"

define ptx_kernel void @scale(ptr %out, i128 %by) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr @table, i32 %id
  %prime = load i32, ptr %at
  %factor = trunc i128 %by to i32
  %product = mul i32 %prime, %factor
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %product, ptr %to
  %before = atomicrmw add ptr addrspace(1) @calls, i32 1 monotonic
  %is_last = icmp eq i32 %id, 3
  br i1 %is_last, label %print, label %done
print:
  %arguments = alloca i32
  store i32 %id, ptr %arguments
  %printed = call i32 @vprintf(ptr @format, ptr %arguments)
  br label %done
done:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @vprintf(ptr, ptr)
