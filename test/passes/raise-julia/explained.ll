; What needs the host is explained, all of it in one run.
; RUN: not kopt %s --target=cuda 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@"*Main.limit#1" = internal global ptr inttoptr (i64 140343516299760 to ptr), !julia.constgv !0
@"+Core.GenericMemory#2" = internal global ptr inttoptr (i64 140343516299000 to ptr), !julia.constgv !0

define ptx_kernel void @needs_the_host(ptr addrspace(1) %out, i64 %n) {
  %binding = load ptr, ptr @"*Main.limit#1"
  ; CHECK-DAG: error: {{.*}}the global variable `Main.limit` is undefined or not constant
  %value = call ptr @ijl_get_binding_or_error(ptr %binding, ptr null)
  %type = load ptr, ptr @"+Core.GenericMemory#2"
  ; CHECK-DAG: error: {{.*}}this uses an array whose element type is known only at run time
  %memory = call ptr addrspace(10) @jl_alloc_genericmemory(ptr %type, i64 %n)
  %box = call ptr addrspace(10) @ijl_box_int64(i64 %n)
  ; CHECK-DAG: error: {{.*}}a finalizer is registered
  call void @ijl_gc_add_finalizer_th(ptr null, ptr addrspace(10) %box, ptr null)
  %pgcstack = call ptr @julia.get_pgcstack()
  %state = getelementptr i8, ptr %pgcstack, i64 -96
  ; CHECK-DAG: error: {{.*}}the state of the host's current task
  %random = load i64, ptr %state
  store i64 %random, ptr addrspace(1) %out
  ret void
}

declare ptr @ijl_get_binding_or_error(ptr, ptr)
declare ptr addrspace(10) @jl_alloc_genericmemory(ptr, i64)
declare ptr addrspace(10) @ijl_box_int64(i64)
declare void @ijl_gc_add_finalizer_th(ptr, ptr addrspace(10), ptr)
declare ptr @julia.get_pgcstack()

!0 = !{}
