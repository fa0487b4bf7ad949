; Numba's memory management, on kopt's device heap. That is emptied after each launch, so nothing is counted or freed,
; and the record of an allocation can be its data.
target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)

define ptr @NRT_Allocate(i64 %size) {
  %data = call ptr @malloc(i64 %size)
  ret ptr %data
}

define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %align = zext i32 %alignment to i64
  %mask = sub i64 %align, 1
  %padded = add i64 %size, %mask
  %start = call ptr @malloc(i64 %padded)
  %address = ptrtoint ptr %start to i64
  %negated = sub i64 0, %address
  %padding = and i64 %negated, %mask
  %data = getelementptr i8, ptr %start, i64 %padding
  ret ptr %data
}

define ptr @NRT_MemInfo_data_fast(ptr %record) {
  ret ptr %record
}

define void @NRT_Free(ptr %data) {
  ret void
}

define void @NRT_incref(ptr %record) {
  ret void
}

define void @NRT_decref(ptr %record) {
  ret void
}
