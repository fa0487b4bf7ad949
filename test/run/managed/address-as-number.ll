; The address of an object leaves as an integer, so the object has to outlast the launch.
; RUN: kopt-run %s --launch=%S/Inputs/address-as-number.toml --device=interp | FileCheck %s
; RUN: kopt-run %s --launch=%S/Inputs/address-as-number.toml --device=host | FileCheck %s
; RUN: %if vulkan %{ kopt-run %s --launch=%S/Inputs/address-as-number.toml --device=vulkan | FileCheck %s %}
; CHECK: values: i32[2] = [42, 43]

target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)

define ptx_kernel void @stored_as_pointer(ptr %out, i64 %i, i64 %j) {
  %table = call ptr @malloc(i64 512)
  %object = call ptr @malloc(i64 4)
  store i32 42, ptr %object
  %written = getelementptr ptr, ptr %table, i64 %i
  store ptr %object, ptr %written
  %read = getelementptr ptr, ptr %table, i64 %j
  %number = load i64, ptr %read
  store i64 %number, ptr %out
  ret void
}

define ptx_kernel void @loaded_as_pointer(i64 %out, i64 %i, i64 %j) {
  %table = alloca [64 x i64]
  %object = call ptr @malloc(i64 4)
  store i32 43, ptr %object
  %written = getelementptr i64, ptr %table, i64 %i
  store i64 %out, ptr %written
  %read = getelementptr i64, ptr %table, i64 %j
  %pointer = load ptr, ptr %read
  store ptr %object, ptr %pointer
  ret void
}

define ptx_kernel void @gather(ptr %first, ptr %second, ptr %values) {
  %a = load ptr, ptr %first
  %b = load ptr, ptr %second
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  store i32 %x, ptr %values
  %next = getelementptr i32, ptr %values, i64 1
  store i32 %y, ptr %next
  ret void
}
