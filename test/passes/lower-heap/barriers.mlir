// RUN: kopt %s --lower-heap | FileCheck %s
!ref = !mem.ptr<generic>

// CHECK-LABEL: func.func @into_own_memory
// CHECK-NOT:     @kopt.heap.share
func.func @into_own_memory(%size: i64) attributes {gpu.kernel} {
  %slot = mem.alloca 8 align 8
  %any = mem.cast %slot : !mem.ptr<private> to !ref
  %object = mem.new %size
  %other = mem.new %size
  mem.store %object, %other align 8 : !ref, !ref
  call @into_a_parameter(%object, %any) : (!ref, !ref) -> ()
  return
}

// CHECK-LABEL: func.func private @into_a_parameter
// CHECK-NEXT:    mem.store
func.func private @into_a_parameter(%object: !ref, %place: !ref) {
  mem.store %object, %place align 8 : !ref, !ref
  return
}

// CHECK-LABEL: func.func @into_a_buffer
// CHECK:         call @kopt.heap.share(
// CHECK-NEXT:    mem.store {{.*}} : !mem.ptr<generic>, !mem.ptr<global>
// CHECK:         call @kopt.heap.share(
// CHECK-NEXT:    mem.store {{.*}} : i64, !mem.ptr<global>
// CHECK-NEXT:    mem.store %arg0
// CHECK:         call @kopt.heap.share_bytes(
// CHECK-NEXT:    mem.copy
func.func @into_a_buffer(%size: i64, %buffer: !mem.ptr<global>) attributes {gpu.kernel} {
  %object = mem.new %size
  %number = mem.to_int %object : !ref
  mem.store %object, %buffer align 8 : !ref, !mem.ptr<global>
  mem.store %number, %buffer align 8 : i64, !mem.ptr<global>
  mem.store %size, %buffer align 8 : i64, !mem.ptr<global>
  mem.copy %object to %buffer, %size align 8 : !ref to !mem.ptr<global>
  return
}
