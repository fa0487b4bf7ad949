// Once a pointer into a copy is stored or passed on, each write through a pointer of unknown origin is checked.
//
// RUN: kopt %s --split-input-file --guard-host-objects | FileCheck %s
!ref = !mem.ptr<generic>

module attributes {mem.interned_objects = []} {
mem.global @pair global 32 align 16 readonly {mem.host_copy}
mem.global @unused global 48 align 16 readonly {mem.host_copy}

// CHECK-LABEL: @stores_it
// CHECK-NOT:     debug.
func.func @stores_it(%size: i64) -> !ref {
  %pair = mem.address_of @pair : !mem.ptr<global>
  %constant = mem.cast %pair : !mem.ptr<global> to !ref
  %object = mem.new %size
  mem.store %constant, %object align 8 : !ref, !ref
  return %object : !ref
}

// CHECK-LABEL: @writes
// CHECK:         call @kopt.is_in_copy
// CHECK:         debug.assert {{.*}} "the kernel changes a constant object
// CHECK-NEXT:    mem.store
func.func @writes(%object: !ref, %value: i64) {
  %inner = mem.load %object align 8 : !ref -> !ref
  mem.store %value, %inner align 8 : i64, !ref
  return
}

// CHECK-LABEL: func.func private @kopt.is_in_copy
// CHECK:         mem.address_of @pair
// CHECK-NOT:     @unused
}

// -----

!ref = !mem.ptr<generic>

module attributes {mem.interned_objects = []} {
mem.global @text global 48 align 16 readonly {mem.host_copy, mem.immutable}

// CHECK-LABEL: @stores_an_immutable_one
// CHECK-NOT:     debug.
func.func @stores_an_immutable_one(%object: !ref) {
  %text = mem.address_of @text : !mem.ptr<global>
  %constant = mem.cast %text : !mem.ptr<global> to !ref
  mem.store %constant, %object align 8 : !ref, !ref
  return
}
}
