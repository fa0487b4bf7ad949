// RUN: kopt %s --relax-atomics | FileCheck %s

!global = !mem.ptr<global>
!shared = !mem.ptr<workgroup>

// CHECK-LABEL: func.func @counts_that_nobody_watches
// CHECK:         relaxed workgroup
// CHECK:         relaxed system
func.func @counts_that_nobody_watches(%bins: !global, %x: i32) attributes {gpu.kernel} {
  %counts = mem.dynamic_workgroup
  %a = atomic.rmw add %counts, %x seq_cst system : !shared, i32
  %b = atomic.rmw add %bins, %x seq_cst system : !global, i32
  return
}

// CHECK-LABEL: func.func @flag_after_data
// CHECK:         release system
func.func @flag_after_data(%data: !global, %flag: !global, %x: i32) attributes {gpu.kernel} {
  mem.store %x, %data align 4 : i32, !global
  %a = atomic.rmw add %flag, %x release system : !global, i32
  return
}

// CHECK-LABEL: func.func @somebody_looks
// CHECK:         release workgroup
func.func @somebody_looks(%out: !global, %x: i32) attributes {gpu.kernel} {
  %flag = mem.dynamic_workgroup
  %a = atomic.rmw add %flag, %x release device : !shared, i32
  %seen = atomic.load %flag acquire workgroup : !shared -> i32
  mem.store %seen, %out align 4 : i32, !global
  return
}

// CHECK-LABEL: func.func @update_as_a_fence_for_another_flag
// CHECK:         acq_rel workgroup
func.func @update_as_a_fence_for_another_flag(%flag: !global, %data: !global, %x: i32) attributes {gpu.kernel} {
  %fence = mem.dynamic_workgroup
  %seen = atomic.load %flag relaxed workgroup : !global -> i32
  %a = atomic.rmw add %fence, %x acq_rel workgroup : !shared, i32
  mem.store %seen, %data align 4 : i32, !global
  atomic.store %x, %flag relaxed workgroup : i32, !global
  return
}
