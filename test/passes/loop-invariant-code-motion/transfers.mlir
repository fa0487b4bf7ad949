// RUN: kopt %s --loop-invariant-code-motion | FileCheck %s

// A tensor is a value. A memref may change, and its elements may not exist if the loop never runs.
// CHECK: vector.transfer_read %arg0
// CHECK-NEXT: scf.for
// CHECK-NEXT: vector.transfer_read %arg1
func.func @reads(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index, %pad: f32) {
  scf.for %i = %n to %n step %n {
    %a = vector.transfer_read %t[%n], %pad : tensor<?xf32>, vector<4xf32>
    %b = vector.transfer_read %m[%n], %pad : memref<?xf32>, vector<4xf32>
    %sum = arith.addf %a, %b : vector<4xf32>
    vector.store %sum, %m[%i] : memref<?xf32>, vector<4xf32>
  }
  return
}
