// RUN: kopt %s --pin-stack-slots | FileCheck %s

// CHECK-LABEL: func.func @with_barrier
// CHECK-NEXT:    %[[SLOT:.*]] = mem.alloca
// CHECK-NEXT:    mem.load %[[SLOT]] align 1 flags<volatile>
// CHECK-NEXT:    gpu.barrier
// CHECK:       ^bb1:
// CHECK-NEXT:    mem.load %[[SLOT]] align 1 flags<volatile>
// CHECK-NEXT:    return
// CHECK:       ^bb2:
// CHECK-NEXT:    mem.load %[[SLOT]] align 1 flags<volatile>
// CHECK-NEXT:    return
func.func @with_barrier(%early: i1) attributes {gpu.kernel} {
  gpu.barrier
  cf.cond_br %early, ^leave, ^stay
^leave:
  return
^stay:
  %slot = mem.alloca 8 align 8
  return
}

// CHECK-LABEL: func.func @without_barrier
// CHECK-NOT:     mem.load
func.func @without_barrier() attributes {gpu.kernel} {
  %slot = mem.alloca 8 align 8
  return
}
