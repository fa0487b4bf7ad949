// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @sizes_differ(%a: memref<4x8xf32>, %c: memref<4x8xf32>) {
  // expected-error @+1 {{needs dimension #0 of operand #1 to be 8, but it is 4}}
  linalg.matmul ins(%a, %a : memref<4x8xf32>, memref<4x8xf32>) outs(%c : memref<4x8xf32>)
  return
}

// -----

func.func @window_overruns(%x: memref<8xf32>, %taps: memref<3xf32>) {
  // expected-error @+1 {{needs dimension #0 of operand #0 to be 10, but it is 8}}
  linalg.conv_1d ins(%x, %taps : memref<8xf32>, memref<3xf32>) outs(%x : memref<8xf32>)
  return
}

// -----

func.func @tensor_and_memref(%x: tensor<8xf32>, %y: memref<8xf32>) {
  // expected-error @+1 {{expects either ranked tensors or ranked memrefs}}
  linalg.copy ins(%x : tensor<8xf32>) outs(%y : memref<8xf32>)
  return
}

// -----

func.func @permutation(%a: memref<4x4xf32>) {
  // expected-error @+1 {{expects a permutation of the input's dimensions that gives the output's}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @function_of_integers(%x: memref<4xi32>) {
  // expected-error @+1 {{is not defined for these operands}}
  linalg.exp ins(%x : memref<4xi32>) outs(%x : memref<4xi32>)
  return
}
