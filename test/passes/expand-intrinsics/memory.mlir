// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-memory-intrinsics},expand-intrinsics)' | FileCheck %s
// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-dropped-memmove},expand-intrinsics)' | FileCheck %s --check-prefix=HAS

// CHECK-LABEL: func.func @short_move_reads_before_it_writes
// CHECK:         mem.load %{{.*}} align 4 {{.*}} -> i32
// CHECK:         mem.load %{{.*}} align 2 {{.*}} -> i16
// CHECK-COUNT-2: mem.store
// CHECK-NEXT:    return
// HAS:           mem.copy
func.func @short_move_reads_before_it_writes(%from: !mem.ptr<global>, %to: !mem.ptr<global>) {
  %size = arith.constant 6 : i64
  mem.copy may_overlap %from to %to, %size align 4 : !mem.ptr<global> to !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @different_spaces_cannot_overlap
// CHECK-NOT:     mem.compare
// CHECK:         mem.store %{{.*}} : i64, !mem.ptr<workgroup>
// CHECK:         mem.store %{{.*}} : i8, !mem.ptr<workgroup>
func.func @different_spaces_cannot_overlap(%from: !mem.ptr<global>, %to: !mem.ptr<workgroup>, %size: i64) {
  mem.copy may_overlap %from to %to, %size align 16 : !mem.ptr<global> to !mem.ptr<workgroup>
  return
}
