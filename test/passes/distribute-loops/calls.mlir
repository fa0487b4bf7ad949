// A loop is judged by what stands around the calls that lead to it too.
// RUN: kopt %s --distribute-loops | FileCheck %s

// CHECK-LABEL: func.func @within_a_workgroup
// CHECK-NOT: unsupported
// CHECK: gpu.barrier
func.func @within_a_workgroup(%m: memref<4xindex>) {
  scf.forall (%i) in (4) { memref.store %i, %m[%i] : memref<4xindex> } {mapping = [#gpu.thread<x>]}
  return
}

// CHECK-LABEL: func.func @within_a_work_item
// CHECK-NEXT: debug.unsupported {{.*}} stands in another whose units do not contain its own
func.func @within_a_work_item(%m: memref<4xindex>) {
  scf.forall (%i) in (4) { memref.store %i, %m[%i] : memref<4xindex> } {mapping = [#gpu.thread<x>]}
  return
}

// CHECK-LABEL: func.func @before_a_write
// CHECK-NEXT: debug.unsupported {{.*}} is followed by memory accesses
func.func @before_a_write(%m: memref<4xindex>) {
  scf.forall (%i) in (4) { memref.store %i, %m[%i] : memref<4xindex> } {mapping = [#gpu.block<x>]}
  return
}

func.func @between(%m: memref<4xindex>) {
  func.call @within_a_work_item(%m) : (memref<4xindex>) -> ()
  return
}

func.func @kernel(%m: memref<4xindex>) attributes {gpu.kernel} {
  func.call @before_a_write(%m) : (memref<4xindex>) -> ()
  scf.forall (%i) in (1) { func.call @between(%m) : (memref<4xindex>) -> () } {mapping = [#gpu.thread<x>]}
  scf.forall (%i) in (1) { func.call @within_a_workgroup(%m) : (memref<4xindex>) -> () } {mapping = [#gpu.block<x>]}
  return
}
