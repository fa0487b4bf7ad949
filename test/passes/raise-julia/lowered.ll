; Julia's output after its own lowering of garbage collection, in the `jl_` spelling.
; RUN: kopt %s --raise-julia | FileCheck %s --implicit-check-not='call @j' --implicit-check-not=mem.call
; RUN: kopt %s --target=cuda --heap-size=0 | FileCheck %s --check-prefix=PTX

target triple = "nvptx64-nvidia-cuda"

@"+Main.Cell#1" = internal global ptr inttoptr (i64 140343516299760 to ptr), !julia.constgv !0
@jl_nothing = external constant ptr

; CHECK-LABEL: func.func @frames
; CHECK:         mem.new
; CHECK:         debug.throw "type" "TypeError"
; PTX-NOT:     .local
; PTX:         .entry frames
; PTX-NOT:     .local
define ptx_kernel void @frames(ptr addrspace(1) %out, i64 %x) {
top:
  %frame = call ptr @julia.new_gc_frame(i32 1)
  %pgcstack = call ptr @julia.get_pgcstack()
  call void @julia.push_gc_frame(ptr %frame, i32 1)
  %ptls_field = getelementptr i8, ptr %pgcstack, i64 16
  %ptls = load ptr, ptr %ptls_field
  %safepoint_field = getelementptr i8, ptr %ptls, i64 16
  %safepoint = load atomic ptr, ptr %safepoint_field monotonic, align 8
  %poll = load volatile i64, ptr %safepoint
  %type = load ptr, ptr @"+Main.Cell#1"
  %tag = ptrtoint ptr %type to i64
  %cell = call ptr addrspace(10) @julia.gc_alloc_bytes(ptr %ptls, i64 8, i64 %tag)
  %header = getelementptr i64, ptr addrspace(10) %cell, i64 -1
  store atomic i64 %tag, ptr addrspace(10) %header unordered, align 8
  store i64 %x, ptr addrspace(10) %cell
  %root = call ptr @julia.get_gc_frame_slot(ptr %frame, i32 0)
  store ptr addrspace(10) %cell, ptr %root
  %nothing = load ptr addrspace(10), ptr @jl_nothing
  %is_positive = icmp sgt i64 %x, 0
  %either = select i1 %is_positive, ptr addrspace(10) %cell, ptr addrspace(10) %nothing
  %its_header = getelementptr i64, ptr addrspace(10) %either, i64 -1
  %bits = load atomic i64, ptr addrspace(10) %its_header unordered, align 8
  %its_tag = and i64 %bits, -16
  %is_cell = icmp eq i64 %its_tag, %tag
  br i1 %is_cell, label %pass, label %fail
fail:
  %box = call ptr addrspace(10) @jl_box_int64(i64 %x)
  call void @jl_type_error(ptr null, ptr %type, ptr addrspace(10) %box)
  unreachable
pass:
  %y = load i64, ptr addrspace(10) %either
  store i64 %y, ptr addrspace(1) %out
  call void @julia.pop_gc_frame(ptr %frame)
  ret void
}

declare ptr @julia.new_gc_frame(i32)
declare ptr @julia.get_pgcstack()
declare void @julia.push_gc_frame(ptr, i32)
declare void @julia.pop_gc_frame(ptr)
declare ptr @julia.get_gc_frame_slot(ptr, i32)
declare ptr addrspace(10) @julia.gc_alloc_bytes(ptr, i64, i64)
declare ptr addrspace(10) @jl_box_int64(i64)
declare void @jl_type_error(ptr, ptr, ptr addrspace(10))

!0 = !{}
