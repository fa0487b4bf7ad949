// RUN: kopt %s --set-target=name=amdgpu --converge-lanes | FileCheck %s
// RUN: kopt %s --set-target=name=cuda --converge-lanes | FileCheck %s --check-prefix=CUDA
// CUDA-NOT: cf.switch

// CHECK-LABEL: @two_arms
// CHECK-NOT:     among
// CHECK:         cf.switch
// CHECK-NOT:     among
func.func @two_arms(%x: i32, %mask: i64) attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %low = arith.index_cast %lane : index to i1
  cf.cond_br %low, ^one, ^other
^one:
  %a = subgroup.shuffle xor %x, %x among %mask : i32
  return
^other:
  %b = subgroup.shuffle xor %x, %x among %mask : i32
  return
}

// CHECK-LABEL: @different_iterations
// CHECK:         cf.switch
func.func @different_iterations(%n: index, %mask: i64) attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c1 : index)
^loop(%i: index):
  %is_own = arith.cmpi eq, %i, %lane : index
  cf.cond_br %is_own, ^wait, ^latch
^wait:
  subgroup.barrier among %mask
  cf.br ^latch
^latch:
  %next = arith.addi %i, %c1 : index
  %again = arith.cmpi ult, %next, %n : index
  cf.cond_br %again, ^loop(%next : index), ^done
^done:
  return
}

// CHECK-LABEL: @unaligned_barriers
// CHECK:         gpu.barrier {allows_exits}
// CHECK-NOT:     gpu.barrier
func.func @unaligned_barriers() attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %low = arith.index_cast %lane : index to i1
  cf.cond_br %low, ^one, ^other
^one:
  gpu.barrier {allows_exits, unaligned}
  return
^other:
  gpu.barrier {allows_exits, unaligned}
  return
}

// None of the rest is changed.

// CHECK-LABEL: @different_masks
// CHECK-NOT:     cf.switch
func.func @different_masks() attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %is_odd = arith.index_cast %lane : index to i1
  %odd = arith.constant 10 : i64
  %even = arith.constant 5 : i64
  cf.cond_br %is_odd, ^one, ^other
^one:
  subgroup.barrier among %odd
  return
^other:
  subgroup.barrier among %even
  return
}

// CHECK-LABEL: @lanes_meet_before_they_wait
// CHECK-NOT:     cf.switch
func.func @lanes_meet_before_they_wait(%n: index, %mask: i64) attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %low = arith.index_cast %lane : index to i1
  %past = arith.cmpi uge, %lane, %n : index
  cf.cond_br %low, ^test, ^wait
^test:
  cf.cond_br %past, ^done, ^wait
^wait:
  subgroup.barrier among %mask
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @loop_on_a_ballot
// CHECK-NOT:     cf.switch
func.func @loop_on_a_ballot(%mask: i64) attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %low = arith.index_cast %lane : index to i1
  cf.br ^loop
^loop:
  %any = subgroup.vote any %low among %mask
  cf.cond_br %any, ^loop, ^done
^done:
  %again = subgroup.vote any %low among %mask
  return
}

// CHECK-LABEL: @barrier_in_between
// CHECK-NOT:     cf.switch
func.func @barrier_in_between(%mask: i64) attributes {gpu.kernel} {
  %lane = gpu.lane_id
  %low = arith.index_cast %lane : index to i1
  cf.cond_br %low, ^first, ^all
^first:
  subgroup.barrier among %mask
  cf.br ^all
^all:
  gpu.barrier
  subgroup.barrier among %mask
  return
}
