// RUN: kopt --split-input-file --verify-diagnostics --mlir-print-op-generic %s | kopt --split-input-file | kopt --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @loops
// CHECK-NEXT:    scf.forall (%arg2, %arg3) in (%arg0, 4) {
// CHECK-NEXT:    } {mapping = [#gpu.block<x>, #gpu.thread<y>]}
// CHECK-NEXT:    scf.forall (%arg2) = (1) to (%arg0) step (2) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:      }
// CHECK-NEXT:    }
func.func @loops(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i, %j) = (0, 0) to (%n, 4) step (1, 1) {
  } {mapping = [#gpu.block<x>, #gpu.thread<y>]}
  %r = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {}
  }
  return
}

// -----

func.func @ranks_differ() {
  // expected-error @+1 {{expects as many lower and upper bounds as steps}}
  scf.forall (%i, %j) in (4) {}
  return
}
