// RUN: kopt %s --host-converge-barriers --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @uniform_branch_needs_no_states
// CHECK-NOT:     cf.switch
// CHECK:         gpu.barrier
// CHECK-NOT:     {{subgroup.barrier|cf.switch}}
func.func @uniform_branch_needs_no_states(%wait: i1) attributes {gpu.kernel} {
  cf.cond_br %wait, ^wait, ^done
^wait:
  subgroup.barrier
  cf.br ^done
^done:
  return
}

// -----

// CHECK:       mem.global @least_states workgroup
// CHECK-LABEL: func.func @early_return_makes_a_state_machine
// CHECK:         %[[SLOT:.*]] = mem.alloca 4
// CHECK:         cf.switch
// CHECK:         mem.store %{{.*}}, %[[SLOT]]
// CHECK:         mem.load %[[SLOT]]
// CHECK-NOT:     gpu.barrier
// CHECK:         atomic.rmw minu
// CHECK-NEXT:    gpu.barrier
// CHECK-NOT:     gpu.barrier
func.func @early_return_makes_a_state_machine(%p: !mem.ptr<global>, %n: index) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %inside = arith.cmpi ult, %id, %n : index
  cf.cond_br %inside, ^work, ^done
^work:
  %x = mem.load %p align 4 : !mem.ptr<global> -> i32
  gpu.barrier
  mem.store %x, %p align 4 : i32, !mem.ptr<global>
  cf.br ^done
^done:
  return
}

// -----

func.func private @recursive() {
  // expected-error @below {{the host cannot run a barrier or subgroup op in a function that is recursive}}
  gpu.barrier
  func.call @recursive() : () -> ()
  return
}
