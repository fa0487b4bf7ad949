// RUN: kopt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK:      atomic.load %arg0 acquire device : !mem.ptr<global> -> i32
// CHECK-NEXT: atomic.store %0, %arg0 release system : i32, !mem.ptr<global>
// CHECK-NEXT: atomic.rmw inc_wrap %arg0, %0 relaxed workgroup : !mem.ptr<global>, i32
// CHECK-NEXT: atomic.cas %arg0, %0, %1 acq_rel subgroup : !mem.ptr<global>, i32
// CHECK-NEXT: atomic.fence seq_cst work_item
func.func @round_trip(%p: !mem.ptr<global>) {
  %0 = atomic.load %p acquire device : !mem.ptr<global> -> i32
  atomic.store %0, %p release system : i32, !mem.ptr<global>
  %1 = atomic.rmw inc_wrap %p, %0 relaxed workgroup : !mem.ptr<global>, i32
  %old, %won = atomic.cas %p, %0, %1 acq_rel subgroup : !mem.ptr<global>, i32
  atomic.fence seq_cst work_item
  return
}

// -----

func.func @releasing_load(%p: !mem.ptr<global>) {
  // expected-error @below {{cannot release, since it writes nothing}}
  %0 = atomic.load %p release device : !mem.ptr<global> -> i32
  return
}

// -----

func.func @integer_kind_on_a_float(%p: !mem.ptr<global>, %x: f32) {
  // expected-error @below {{cannot apply 'add' to 'f32'}}
  %0 = atomic.rmw add %p, %x relaxed device : !mem.ptr<global>, f32
  return
}
