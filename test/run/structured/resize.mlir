// A buffer keeps its elements when it grows, takes a shape from memory, and is transposed.
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=host | FileCheck %s

// CHECK: [0, 2, 4, 6, 1, 3, 5, 7]

func.func @test(%out: memref<8xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = gpu.block_dim x
  %c2 = arith.addi %c1, %c1 : index
  %c4 = arith.addi %c2, %c2 : index
  %c8 = arith.addi %c4, %c4 : index
  %first = vector.step : vector<4xindex>
  %low = arith.index_cast %first : vector<4xindex> to vector<4xi32>
  %high = arith.constant dense<[4, 5, 6, 7]> : vector<4xi32>

  %small = memref.alloc(%c4) : memref<?xi32>
  vector.store %low, %small[%c0] : memref<?xi32>, vector<4xi32>
  %large = memref.realloc %small(%c8) : memref<?xi32> to memref<?xi32>
  vector.store %high, %large[%c4] : memref<?xi32>, vector<4xi32>

  %shape = memref.alloca() : memref<2xindex>
  memref.store %c4, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %pairs = memref.reshape %large(%shape) : (memref<?xi32>, memref<2xindex>) -> memref<?x?xi32>
  %turned = memref.transpose %pairs (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  %rows = memref.expand_shape %out [[0, 1]] output_shape [2, 4] : memref<8xi32> into memref<2x4xi32>
  memref.copy %turned, %rows : memref<?x?xi32, strided<[1, ?]>> to memref<2x4xi32>
  return
}
