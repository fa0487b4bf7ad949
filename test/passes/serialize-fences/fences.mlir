// RUN: kopt %s --split-input-file -p 'builtin.module(set-target{name=vulkan},serialize-fences)' \
// RUN:   | FileCheck %s --implicit-check-not=seq_cst
// RUN: kopt %s --split-input-file -p 'builtin.module(set-target{name=opencl},serialize-fences)' \
// RUN:   | FileCheck %s --check-prefix=HAS --implicit-check-not=acq_rel
// HAS: atomic.fence seq_cst

// CHECK:       mem.global @kopt_fence_order global 4
// CHECK-LABEL: func.func @store_buffering
// CHECK:         atomic.store
// CHECK-NEXT:    atomic.fence acq_rel device
// CHECK-NEXT:    %[[WORD:.*]] = mem.address_of @kopt_fence_order
// CHECK:         atomic.rmw add %[[WORD]], %{{.*}} relaxed device
// CHECK-NEXT:    atomic.fence acq_rel device
// CHECK-NEXT:    atomic.load
func.func @store_buffering(%x: !mem.ptr<global>, %y: !mem.ptr<global>, %one: i32) attributes {gpu.kernel} {
  atomic.store %one, %x relaxed device : i32, !mem.ptr<global>
  atomic.fence seq_cst device
  %seen = atomic.load %y relaxed device : !mem.ptr<global> -> i32
  return
}

// -----

// CHECK:       mem.global @kopt_fence_order workgroup 4
// CHECK-LABEL: func.func @accesses_get_a_leading_fence
// CHECK:         atomic.rmw add %{{.*}} relaxed workgroup
// CHECK-NEXT:    atomic.fence acq_rel workgroup
// CHECK-NEXT:    atomic.store %{{.*}} release workgroup
// CHECK:         atomic.rmw add %{{.*}} relaxed workgroup
// CHECK-NEXT:    atomic.fence acq_rel workgroup
// CHECK-NEXT:    atomic.load %{{.*}} acquire workgroup
func.func @accesses_get_a_leading_fence(%x: !mem.ptr<global>, %y: !mem.ptr<global>, %one: i32) attributes {gpu.kernel} {
  atomic.store %one, %x seq_cst workgroup : i32, !mem.ptr<global>
  %seen = atomic.load %y seq_cst workgroup : !mem.ptr<global> -> i32
  return
}

// -----

// CHECK-NOT:   mem.global
// CHECK-LABEL: func.func @updates_alone_cannot_tell
// CHECK-NEXT:    mem.store
// CHECK-NEXT:    atomic.fence acq_rel device
// CHECK-NEXT:    atomic.rmw add %{{.*}} acq_rel device
func.func @updates_alone_cannot_tell(%x: !mem.ptr<global>, %y: !mem.ptr<global>, %one: i32) attributes {gpu.kernel} {
  mem.store %one, %x align 4 : i32, !mem.ptr<global>
  atomic.fence seq_cst device
  %ticket = atomic.rmw add %y, %one seq_cst device : !mem.ptr<global>, i32
  return
}
