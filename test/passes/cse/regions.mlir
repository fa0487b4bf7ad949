// RUN: kopt %s --cse --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @equal_branches_merge_but_swapped_arms_do_not
// CHECK:         %[[FIRST:.*]] = scf.if
// CHECK:         %[[SWAPPED:.*]] = scf.if
// CHECK:         return %[[FIRST]], %[[FIRST]], %[[SWAPPED]]
func.func @equal_branches_merge_but_swapped_arms_do_not(%c: i1, %a: i32) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 {
    %x = arith.muli %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %x = arith.muli %a, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %2 = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    %x = arith.muli %a, %a : i32
    scf.yield %x : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// -----

// CHECK-LABEL: func.func @branches_that_read_stay
// CHECK-COUNT-2: scf.if
func.func @branches_that_read_stay(%c: i1, %a: i32, %m: memref<i32>) -> i32 {
  %0 = scf.if %c -> i32 {
    %x = memref.load %m[] : memref<i32>
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  memref.store %0, %m[] : memref<i32>
  %1 = scf.if %c -> i32 {
    %x = memref.load %m[] : memref<i32>
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  return %1 : i32
}
