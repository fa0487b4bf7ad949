// RUN: kopt %s --mark-distinct-buffers | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @unwritten_buffer_is_invariant
// CHECK-SAME:    mem.noalias}, {{.*}} mem.noalias}
// CHECK:         mem.load %arg0 align 4 flags<invariant>
// CHECK:         mem.load %arg1 align 4 :
func.func @unwritten_buffer_is_invariant(%in: !global {launch.distinct_buffers = array<i64: 0>},
    %out: !global {launch.distinct_buffers = array<i64: 0>}) attributes {gpu.kernel} {
  %x = mem.load %in align 4 : !global -> i32
  %y = mem.load %out align 4 : !global -> i32
  mem.store %x, %out align 4 : i32, !global
  return
}

// CHECK-LABEL: func.func @barrier_forbids_noalias
// CHECK-NOT:     mem.noalias
// CHECK:         flags<invariant>
func.func @barrier_forbids_noalias(%in: !global {launch.distinct_buffers = array<i64: 0>}) attributes {gpu.kernel} {
  gpu.barrier
  %x = mem.load %in align 4 : !global -> i32
  return
}

// CHECK-LABEL: func.func @pointer_from_memory_may_be_any_buffer
// CHECK-NOT:     {{mem.noalias|invariant}}
func.func @pointer_from_memory_may_be_any_buffer(%in: !global {launch.distinct_buffers = array<i64: 0>},
    %table: !global {launch.distinct_buffers = array<i64: 0>}) attributes {gpu.kernel} {
  %out = mem.load %table align 8 : !global -> !global
  %x = mem.load %in align 4 : !global -> i32
  mem.store %x, %out align 4 : i32, !global
  return
}
