; What a random kernel needs from a GPU, made of POSIX threads. The counters follow the output in @out.

@group = global i32 0
@item_key = global i64 0
@barrier = global [32 x i64] zeroinitializer

declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_setspecific(i32, ptr)
declare ptr @pthread_getspecific(i32)
declare i32 @pthread_barrier_init(ptr, ptr, i32)
declare i32 @pthread_barrier_wait(ptr)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare ptr addrspace(10) @malloc(i64)
declare i64 @write(i32, ptr addrspace(1), i64)

define i32 @reference.read.ptx.sreg.tid.x() {
  %key = load i32, ptr @item_key
  %value = call ptr @pthread_getspecific(i32 %key)
  %item = ptrtoint ptr %value to i32
  ret i32 %item
}

define i32 @reference.read.ptx.sreg.ctaid.x() {
  %group = load i32, ptr @group
  ret i32 %group
}

define i32 @reference.read.ptx.sreg.ntid.x() {
  %size = load i32, ptr @block
  ret i32 %size
}

define void @reference.barrier.cta.sync.aligned.all(i32 %number) {
  call i32 @pthread_barrier_wait(ptr @barrier)
  ret void
}

define ptr @julia.get_pgcstack() {
  ret ptr null
}

define ptr addrspace(10) @julia.gc_alloc_obj(ptr %task, i64 %size, ptr addrspace(10) %tag) {
  %object = call ptr addrspace(10) @malloc(i64 %size)
  ret ptr addrspace(10) %object
}

define ptr @work_item(ptr %item) {
  %key = load i32, ptr @item_key
  call i32 @pthread_setspecific(i32 %key, ptr %item)
  %words = load i64, ptr @out_words
  %counters = getelementptr i64, ptr addrspace(1) @out, i64 %words
  call void @prepare(ptr addrspace(1) @out)
  call void @random(ptr addrspace(1) @in, ptr addrspace(1) @out, ptr addrspace(1) %counters,
                    ptr byval([8 x i64]) align 8 @table)
  ret ptr null
}

; Starts work-item %item and those after it, and waits for them.
define void @run_from(i32 %item) {
  %thread = alloca i64
  %size = load i32, ptr @block
  %more = icmp ult i32 %item, %size
  br i1 %more, label %start, label %done
start:
  %argument = inttoptr i32 %item to ptr
  call i32 @pthread_create(ptr %thread, ptr null, ptr @work_item, ptr %argument)
  %next = add i32 %item, 1
  call void @run_from(i32 %next)
  %handle = load i64, ptr %thread
  call i32 @pthread_join(i64 %handle, ptr null)
  br label %done
done:
  ret void
}

define i32 @main() {
entry:
  %size = load i32, ptr @block
  %groups = load i32, ptr @grid
  call i32 @pthread_key_create(ptr @item_key, ptr null)
  call i32 @pthread_barrier_init(ptr @barrier, ptr null, i32 %size)
  br label %workgroup
workgroup:
  call void @run_from(i32 0)
  %group = load i32, ptr @group
  %next = add i32 %group, 1
  store i32 %next, ptr @group
  %more = icmp ult i32 %next, %groups
  br i1 %more, label %workgroup, label %report
report:
  %words = load i64, ptr @out_words
  %all = add i64 %words, 8
  %bytes = mul i64 %all, 8
  call i64 @write(i32 1, ptr addrspace(1) @out, i64 %bytes)
  ret i32 0
}
