// RUN: kopt --split-input-file --verify-diagnostics --mlir-print-op-generic %s | kopt --split-input-file | kopt --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @transfer
// CHECK-NEXT:    memref.prefetch %arg0[%arg3, %arg3], write, locality<2>, instr : memref<2x3xf32>
// CHECK-NEXT:    memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3], %arg3, %arg2[], %arg3, %arg3 : memref<2x3xf32>, memref<?xf32, 1>, memref<i32>
// CHECK-NEXT:    memref.dma_wait %arg2[], %arg3 : memref<i32>
func.func @transfer(%from: memref<2x3xf32>, %to: memref<?xf32, 1>, %tag: memref<i32>, %i: index) {
  memref.prefetch %from[%i, %i], write, locality<2>, instr : memref<2x3xf32>
  memref.dma_start %from[%i, %i], %to[%i], %i, %tag[], %i, %i : memref<2x3xf32>, memref<?xf32, 1>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

// CHECK-LABEL: func.func @resize
// CHECK-NEXT:    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
// CHECK-NEXT:    %reshape = memref.reshape %arg0(%arg1) : (memref<2x3xf32>, memref<1xindex>) -> memref<?xf32>
// CHECK-NEXT:    %0 = memref.realloc %reshape(%arg2) {alignment = 8 : i64} : memref<?xf32> to memref<?xf32>
func.func @resize(%m: memref<2x3xf32>, %shape: memref<1xindex>, %n: index) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %flat = memref.reshape %m(%shape) : (memref<2x3xf32>, memref<1xindex>) -> memref<?xf32>
  %moved = memref.realloc %flat(%n) {alignment = 8} : memref<?xf32> to memref<?xf32>
  return
}

// -----

func.func @strides_stay(%m: memref<2x3xf32>) {
  // expected-error @+1 {{is not the source's with its sizes and strides permuted}}
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @half_a_stride(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{two stride operands or none}}
  memref.dma_start %m[], %m[], %i, %m[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}
