// RUN: kopt %s --pass-pipeline='builtin.module(reserve-workgroup-null)' | FileCheck %s
// RUN: kopt %s --target=cuda | FileCheck %s --check-prefix=PTX

!local = !mem.ptr<workgroup>
!global = !mem.ptr<global>

// CHECK: mem.global @null workgroup 1 align 1
// CHECK: mem.global @nodes workgroup 520 align 8
// CHECK: mem.global @tile workgroup 512 align 256
mem.global @nodes workgroup 512 align 8
mem.global @tile workgroup 512 align 256

// CHECK-LABEL: @compares_a_loaded_pointer
// CHECK:         %[[START:.*]] = mem.address_of @nodes
// CHECK:         %[[NODES:.*]] = mem.offset inbounds %[[START]], %c8
// CHECK:         mem.load %[[NODES]]
func.func @compares_a_loaded_pointer(%out: !global) attributes {gpu.kernel} {
  %nodes = mem.address_of @nodes : !local
  %next = mem.load %nodes align 8 : !local -> !local
  %null = mem.constant 0 : !local
  %ends = mem.compare eq, %next, %null : !local
  %flag = arith.extui %ends : i1 to i32
  mem.store %flag, %out align 4 : i32, !global
  return
}

// CHECK-LABEL: @casts_what_may_be_null
// CHECK:         mem.address_of @null
// CHECK:         mem.load {{.*}}volatile
// CHECK:         %[[P:.*]] = arith.select
// CHECK:         %[[IS_NULL:.*]] = mem.compare eq, %[[P]]
// CHECK:         %[[MOVED:.*]] = mem.cast %[[P]]
// CHECK:         arith.select %[[IS_NULL]], %{{.*}}, %[[MOVED]]

// PTX-LABEL: .entry casts_what_may_be_null(
// PTX:         ld.volatile.shared.b8 {{.*}}null
func.func @casts_what_may_be_null(%out: !global, %has_one: i1) attributes {gpu.kernel} {
  %dynamic = mem.dynamic_workgroup
  %null = mem.constant 0 : !local
  %p = arith.select %has_one, %dynamic, %null : !local
  %generic = mem.cast %p : !local to !mem.ptr<generic>
  mem.store %generic, %out align 8 : !mem.ptr<generic>, !global
  return
}

// Pointers into one variable are compared, and a number is used only as an address.
// CHECK-LABEL: @cannot_tell
// CHECK-NOT:     arith.select
// CHECK:         return
func.func @cannot_tell(%out: !global, %bytes: i64) attributes {gpu.kernel} {
  %tile = mem.address_of @tile : !local
  %end = mem.offset %tile, %bytes : !local
  %is_empty = mem.compare eq, %tile, %end : !local
  %flag = arith.extui %is_empty : i1 to i32
  %number = mem.to_int %tile : !local
  %swizzled = arith.xori %number, %bytes : i64
  %p = mem.from_int %swizzled : !local
  %generic = mem.cast %p : !local to !mem.ptr<generic>
  mem.store %flag, %generic align 4 : i32, !mem.ptr<generic>
  return
}
