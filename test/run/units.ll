; Kernels are compiled apart unless that would show. Here one leaves addresses in a buffer for the next.

; RUN: kopt-run %s --launch=%S/Inputs/units.toml | FileCheck %s
; RUN: rm -rf %t && kopt-run %s --launch=%S/Inputs/units.toml --cache-dir=%t | FileCheck %s
; RUN: kopt-run %s --launch=%S/Inputs/units.toml --cache-dir=%t | FileCheck %s
; RUN: kopt-run %s --launch=%S/Inputs/units.toml --check-passes | FileCheck %s
; RUN: %if vulkan %{ kopt-run %s --launch=%S/Inputs/units.toml --device=vulkan | FileCheck %s %}
; RUN: %if opencl %{ kopt-run %s --launch=%S/Inputs/units.toml --device=opencl | FileCheck %s %}
; CHECK: out: i32[4] = [49, -7, 1, 6]

@table = constant [2 x i32] [i32 5, i32 6]

define i32 @negate(i32 %x) {
  %y = sub i32 0, %x
  ret i32 %y
}

define i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

define ptx_kernel void @keep_function(ptr %kept) {
  store ptr @square, ptr %kept
  ret void
}

define ptx_kernel void @call_function(ptr %kept, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr ptr, ptr %kept, i32 %id
  %found = load ptr, ptr %place
  %is_null = icmp eq ptr %found, null
  %callee = select i1 %is_null, ptr @negate, ptr %found
  %result = call i32 %callee(i32 7)
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %result, ptr %to
  ret void
}

define ptx_kernel void @keep_table(ptr %kept) {
  store ptr @table, ptr %kept
  ret void
}

define ptx_kernel void @compare_table(ptr %kept, ptr %out) {
  %found = load ptr, ptr %kept
  %is_same = icmp eq ptr %found, @table
  %same = zext i1 %is_same to i32
  %third = getelementptr i32, ptr %out, i32 2
  store i32 %same, ptr %third
  %second = getelementptr i32, ptr %found, i32 1
  %six = load i32, ptr %second
  %fourth = getelementptr i32, ptr %out, i32 3
  store i32 %six, ptr %fourth
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
