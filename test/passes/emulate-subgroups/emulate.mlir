// RUN: kopt %s --split-input-file --verify-diagnostics \
// RUN:   -p 'builtin.module(set-target{name=vulkan subgroup-size=64 native-subgroup-sizes=8},emulate-subgroups)' | FileCheck %s

// CHECK:       mem.global @shuffled workgroup 256
// CHECK-LABEL: func.func @uniform_ops_need_only_barriers
// CHECK-NOT:     {{subgroup\.|cf.switch}}
// CHECK:         mem.store %arg0
// CHECK-NEXT:    gpu.barrier
// CHECK:         mem.load
// CHECK-NEXT:    gpu.barrier
// CHECK-NOT:     subgroup.
func.func @uniform_ops_need_only_barriers(%x: i32) attributes {gpu.kernel, launch.block_size = array<i32: 48, 1, 1>} {
  %y = subgroup.shuffle xor %x, %x : i32
  return
}

// -----

// CHECK-LABEL: func.func @divergent_ops_are_scheduled
// CHECK-SAME:    launch.max_block_items = 1024
// CHECK:         cf.switch
// CHECK:         atomic.rmw or
// CHECK-NOT:     subgroup.
func.func @divergent_ops_are_scheduled() attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %is_odd = arith.index_cast %lane : index to i1
  cf.cond_br %is_odd, ^vote, ^end
^vote:
  %mask = subgroup.ballot %is_odd
  cf.br ^end
^end:
  return
}

// -----

func.func private @recursive(%c: i1) {
  // expected-error @below {{a subgroup size of 64 has to be emulated here, which is impossible in a function that is recursive}}
  %mask = subgroup.ballot %c
  func.call @recursive(%c) : (i1) -> ()
  return
}
