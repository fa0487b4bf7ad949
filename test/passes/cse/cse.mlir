// RUN: kopt %s --cse | FileCheck %s

// CHECK-LABEL: func.func @dominating_op_stands_for_its_mirror
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK: scf.yield %[[SUM]]
// CHECK: scf.yield %[[SUM]]
func.func @dominating_op_stands_for_its_mirror(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %r = scf.if %c -> i32 {
    %1 = arith.addi %b, %a : i32
    scf.yield %1 : i32
  } else {
    scf.yield %0 : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @siblings_stay
// CHECK-COUNT-2: arith.muli
func.func @siblings_stay(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^no:
  %1 = arith.muli %a, %a : i32
  return %1 : i32
}

// CHECK-LABEL: func.func @barrier_separates_loads
// CHECK: %[[FIRST:.*]] = memref.load
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: %[[SECOND:.*]] = memref.load
// CHECK-NEXT: return %[[FIRST]], %[[FIRST]], %[[SECOND]]
func.func @barrier_separates_loads(%m: memref<f32>) -> (f32, f32, f32) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  gpu.barrier
  %2 = memref.load %m[] : memref<f32>
  return %0, %1, %2 : f32, f32, f32
}
