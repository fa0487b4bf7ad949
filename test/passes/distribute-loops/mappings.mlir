// RUN: kopt %s --pass-pipeline='builtin.module(distribute-loops,canonicalize)' | FileCheck %s --implicit-check-not='mapping ='

// CHECK-LABEL: func.func @threads
// CHECK-DAG: %[[ID:.*]] = gpu.thread_id y
// CHECK-DAG: %[[COUNT:.*]] = gpu.block_dim y
// CHECK: scf.if
// CHECK-NEXT: scf.parallel (%{{.*}}) = (%[[ID]]) to (%arg1) step (%[[COUNT]])
// CHECK: gpu.barrier
func.func @threads(%m: memref<?xindex>, %n: index) {
  scf.forall (%i) in (%n) {
    memref.store %i, %m[%i] : memref<?xindex>
  } {mapping = [#gpu.thread<y>]}
  return
}

// CHECK-LABEL: func.func @unmapped
// CHECK-NEXT: scf.forall
func.func @unmapped(%m: memref<?xindex>, %n: index) {
  scf.forall (%i) in (%n) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: func.func @refused
func.func @refused(%m: memref<?xindex>, %n: index) {
  // CHECK: debug.unsupported {{.*}} has the mapping #gpu.warpgroup<x>
  scf.forall (%i) in (%n) {
    memref.store %i, %m[%i] : memref<?xindex>
  } {mapping = [#gpu.warpgroup<x>]}
  // CHECK: debug.unsupported {{.*}} shares two dimensions out among the same units
  scf.forall (%i, %j) in (%n, %n) {
    memref.store %i, %m[%j] : memref<?xindex>
  } {mapping = [#gpu.thread<x>, #gpu.thread<linear_dim_0>]}
  // CHECK: debug.unsupported {{.*}} runs across workgroups and is followed by memory accesses
  scf.forall (%i) in (%n) {
    memref.store %i, %m[%i] : memref<?xindex>
  } {mapping = [#gpu.block<x>]}
  // CHECK: debug.unsupported {{.*}} stands in another whose units do not contain its own
  scf.forall (%i) in (%n) {
    scf.forall (%j) in (%n) {
      memref.store %i, %m[%j] : memref<?xindex>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.thread<y>]}
  return
}
