// RUN: kopt %s --split-input-file --cse | FileCheck %s --check-prefixes=CHECK,CSE
// RUN: kopt %s --split-input-file \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PLAIN
// The checks are written by kopt-update-checks.

// What the runs agree on is checked once, and the rest under the prefix of each.
// CSE-LABEL: func.func @twice(
// CSE-SAME:      %[[X:[^ ]+]]: i32, %[[Y:[^ ]+]]: i32) -> i32 {
// CSE-NEXT:    %[[ADDI:[^ ]+]] = arith.addi %[[X]], %[[Y]] : i32
// CSE-NEXT:    %[[MULI:[^ ]+]] = arith.muli %[[ADDI]], %[[ADDI]] : i32
// CSE-NEXT:    return %[[MULI]] : i32
// CSE-NEXT:  }
// PLAIN-LABEL: func.func @twice(
// PLAIN-SAME:      %[[X:[^ ]+]]: i32, %[[Y:[^ ]+]]: i32) -> i32 {
// PLAIN-NEXT:    %[[ADDI:[^ ]+]] = arith.addi %[[X]], %[[Y]] : i32
// PLAIN-NEXT:    %[[ADDI_1:[^ ]+]] = arith.addi %[[X]], %[[Y]] : i32
// PLAIN-NEXT:    %[[MULI:[^ ]+]] = arith.muli %[[ADDI]], %[[ADDI_1]] : i32
// PLAIN-NEXT:    return %[[MULI]] : i32
// PLAIN-NEXT:  }
func.func @twice(%x: i32, %y: i32) -> i32 {
  %a = arith.addi %x, %y : i32
  %b = arith.addi %x, %y : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}

// The printer gives the values of both loops the same names.
// CHECK-LABEL: func.func @siblings(
// CHECK-SAME:      %[[N:[^ ]+]]: index, %[[M:[^ ]+]]: memref<?xindex>) {
// CHECK-NEXT:    scf.for %[[ARG2:[^ ]+]] = %[[N]] to %[[N]] step %[[N]] {
// CHECK-NEXT:      %[[ADDI:[^ ]+]] = arith.addi %[[ARG2]], %[[ARG2]] : index
// CHECK-NEXT:      memref.store %[[ADDI]], %[[M]][%[[ARG2]]] : memref<?xindex>
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.parallel (%[[ARG2_1:[^ ]+]]) = (%[[N]]) to (%[[N]]) step (%[[N]]) {
// CHECK-NEXT:      %[[MULI:[^ ]+]] = arith.muli %[[ARG2_1]], %[[ARG2_1]] : index
// CHECK-NEXT:      memref.store %[[MULI]], %[[M]][%[[ARG2_1]]] : memref<?xindex>
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @siblings(%n: index, %m: memref<?xindex>) {
  scf.for %i = %n to %n step %n {
    %a = arith.addi %i, %i : index
    memref.store %a, %m[%i] : memref<?xindex>
  }
  scf.parallel (%j) = (%n) to (%n) step (%n) {
    %b = arith.muli %j, %j : index
    memref.store %b, %m[%j] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: func.func @blocks(
// CHECK-SAME:      %[[C:[^ ]+]]: i1, %[[X:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:    cf.cond_br %[[C]], ^[[BB1:[^ ]+]], ^[[BB2:[^ ]+]](%[[X]] : i32)
// CHECK-NEXT:  ^[[BB1]]:
// CHECK-NEXT:    cf.br ^[[BB2]](%[[X]] : i32)
// CHECK-NEXT:  ^[[BB2]](%[[V0:[^ ]+]]: i32):
// CHECK-NEXT:    return %[[V0]] : i32
// CHECK-NEXT:  }
func.func @blocks(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^join(%x : i32)
^left:
  cf.br ^join(%x : i32)
^join(%y: i32):
  return %y : i32
}

// -----

gpu.module @kernels {
  // Aliases are captured too, and text that FileCheck would take for its own stays text.
  // CHECK:       #[[$MAP:[^ ]+]] = affine_map<(d0) -> (d0 + 1)>
  // CHECK:       gpu.module @kernels {
  // CHECK-LABEL:   gpu.func @awkward() kernel attributes {map =
  // CHECK-SAME:        #[[$MAP]], rows = dense<{{\[}}[1], [2]]> : vector<2x1xi8>} {
  // CHECK-NEXT:      gpu.printf "{{[{]}}{a}} {{[{]}}{{\[}}[b]]} RUN{{[:]}} false // {{[-]}}---- %0"
  // CHECK-NEXT:      gpu.return
  // CHECK-NEXT:    }
  // CHECK-NEXT:  }
  gpu.func @awkward() kernel attributes {map = affine_map<(i) -> (i + 1)>, rows = dense<[[1], [2]]> : vector<2x1xi8>} {
    gpu.printf "{{a}} {[[b]]} \52UN: false \2F/ ----- %0"
    gpu.return
  }
}
