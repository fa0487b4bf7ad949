// Without the bridge, tensors are refused, and memrefs pass.
// UNSUPPORTED: bridge
// RUN: kopt %s --bufferize-upstream --split-input-file --verify-diagnostics | FileCheck %s

// expected-error @+1 {{works on tensors}}
func.func @same(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

// -----

// CHECK: func.func @same(%arg0: memref<4xf32>) -> memref<4xf32>
func.func @same(%x: memref<4xf32>) -> memref<4xf32> {
  return %x : memref<4xf32>
}
