// RUN: kopt %s --gather-barriers | FileCheck %s
// RUN: kopt %s --gather-barriers=subgroup-ops=true | FileCheck %s --check-prefix=LANES

// CHECK:       mem.global @least_states workgroup 12
// CHECK-LABEL: func.func @early_return
// CHECK:         gpu.barrier
// CHECK-NEXT:    cf.br ^[[RESUME:.*]](%
// CHECK:         cf.switch
// CHECK-NEXT:      default: ^[[GATHER:.*]](%
// CHECK-NEXT:      0:
// CHECK-NEXT:      1:
// CHECK-NEXT:      2:
// CHECK-NOT:     gpu.barrier
// CHECK:         %[[DONE:.*]] = arith.constant -1 : i32
// CHECK-NEXT:    cf.br ^[[GATHER]](%[[DONE]] : i32)
// CHECK-NOT:     gpu.barrier
// CHECK:       ^[[GATHER]](%{{.*}}: i32):
// CHECK:         atomic.rmw minu
// CHECK-NEXT:    gpu.barrier
// CHECK-NEXT:    mem.load
// CHECK:         cf.cond_br %{{.*}}, ^{{.*}}, ^[[RESUME]](
// CHECK-NOT:     gpu.barrier
func.func @early_return(%count: index) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %past = arith.cmpi uge, %id, %count : index
  cf.cond_br %past, ^leave, ^work
^leave:
  return
^work:
  gpu.barrier
  gpu.barrier
  return
}

// CHECK-LABEL: func.func @whole_workgroup_returns
// CHECK-NOT:     atomic.
func.func @whole_workgroup_returns(%count: index) attributes {gpu.kernel} {
  %id = gpu.block_id x
  %past = arith.cmpi uge, %id, %count : index
  cf.cond_br %past, ^leave, ^work
^leave:
  return
^work:
  gpu.barrier
  return
}

// CHECK-LABEL: func.func @some_lanes_vote
// CHECK-NOT:     gpu.barrier
// LANES-LABEL: func.func @some_lanes_vote
// LANES-NOT:     subgroup.
// LANES:         cf.switch
// LANES:         atomic.rmw or
// LANES-NOT:     subgroup.
func.func @some_lanes_vote(%count: index, %yes: i1) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %past = arith.cmpi uge, %id, %count : index
  cf.cond_br %past, ^leave, ^work
^leave:
  return
^work:
  %any = subgroup.vote any %yes
  return
}

// LANES-LABEL: func.func @all_lanes_vote
// LANES-NEXT:    subgroup.vote
func.func @all_lanes_vote(%yes: i1) attributes {gpu.kernel} {
  %any = subgroup.vote any %yes
  return
}
