// RUN: kopt %s --realign-variables | FileCheck %s

// CHECK: mem.global @wide workgroup 904 align 128
mem.global @wide workgroup 8 align 1024
// CHECK: mem.global @narrow workgroup 8 align 128
mem.global @narrow workgroup 8 align 128
// CHECK: mem.global @elsewhere global 8 align 256
mem.global @elsewhere global 8 align 256

// CHECK-LABEL: func.func @variables
// CHECK:         %[[WIDE:.*]] = mem.address_of @wide
// CHECK:         %[[ALIGNED:.*]] = mem.offset inbounds %[[WIDE]]
// CHECK-NEXT:    %[[NARROW:.*]] = mem.address_of @narrow
// CHECK-NEXT:    return %[[ALIGNED]], %[[NARROW]]
func.func @variables() -> (!mem.ptr<workgroup>, !mem.ptr<workgroup>) {
  %wide = mem.address_of @wide : !mem.ptr<workgroup>
  %narrow = mem.address_of @narrow : !mem.ptr<workgroup>
  return %wide, %narrow : !mem.ptr<workgroup>, !mem.ptr<workgroup>
}

// CHECK-LABEL: func.func @slots
// CHECK:         %[[WIDE:.*]] = mem.alloca 132 align 128
// CHECK:         %[[ALIGNED:.*]] = mem.offset inbounds %[[WIDE]]
// CHECK-NEXT:    %[[NARROW:.*]] = mem.alloca 4 align 128
// CHECK-NEXT:    mem.store %{{.*}}, %[[ALIGNED]]
// CHECK-NEXT:    mem.store %{{.*}}, %[[NARROW]]
func.func @slots(%x: i32) {
  %wide = mem.alloca 4 align 256
  %narrow = mem.alloca 4 align 128
  mem.store %x, %wide align 4 : i32, !mem.ptr<private>
  mem.store %x, %narrow align 4 : i32, !mem.ptr<private>
  return
}
