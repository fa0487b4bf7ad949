// DEFINE: %{target} = vulkan
// DEFINE: %{flatten} = kopt %s --pass-pipeline='builtin.module(set-target{name=%{target}},flatten-kernels{keep-calls})'
// RUN: %{flatten} | FileCheck %s --implicit-check-not=call
// REDEFINE: %{target} = opencl
// RUN: %{flatten} | FileCheck %s --check-prefixes=CHECK,GENERIC --implicit-check-not=call

mem.global @tile workgroup 4 align 4
func.func @on_a_buffer(%p: !mem.ptr<global>) attributes {no_inline} {
  return
}
func.func @on_any_memory(%p: !mem.ptr<generic>) attributes {no_inline} {
  return
}
func.func @on_workgroup_memory(%x: i32) attributes {no_inline} {
  %p = mem.address_of @tile : !mem.ptr<workgroup>
  mem.store %x, %p align 4 : i32, !mem.ptr<workgroup>
  return
}

// CHECK-LABEL: func.func @kernel
// CHECK:         call @on_a_buffer
// GENERIC:       call @on_any_memory
// CHECK:         mem.store
func.func @kernel(%p: !mem.ptr<global>, %q: !mem.ptr<generic>, %x: i32) attributes {gpu.kernel} {
  call @on_a_buffer(%p) : (!mem.ptr<global>) -> ()
  call @on_any_memory(%q) : (!mem.ptr<generic>) -> ()
  call @on_workgroup_memory(%x) : (i32) -> ()
  return
}
