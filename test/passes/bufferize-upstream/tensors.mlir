// REQUIRES: bridge
// RUN: kopt %s --bufferize-upstream | FileCheck %s --implicit-check-not=tensor --implicit-check-not=transform
// RUN: kopt %s --target=vulkan --emit=code -o %t.spv

// CHECK: func.func @sum(%{{.*}}: memref<4xf32>, %{{.*}}: memref<4xf32>, %{{.*}}: memref<4xf32>) {
func.func @sum(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %sum = linalg.add ins(%x, %y : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}

// The old value is read after the insertion, which therefore needs a copy.
// CHECK-LABEL: gpu.func @keeps
// CHECK:         memref.copy %arg0, %[[COPY:[a-z_0-9]+]]
// CHECK:         memref.store %{{.*}}, %[[COPY]][
// CHECK:         memref.load %arg0[
gpu.module @kernels {
  gpu.func @keeps(%x: memref<4xf32>, %y: memref<4xf32>, %i: index, %j: index, %value: f32) kernel {
    %old = bufferization.to_tensor %x restrict writable : memref<4xf32> to tensor<4xf32>
    %new = tensor.insert %value into %old[%i] : tensor<4xf32>
    %before = tensor.extract %old[%j] : tensor<4xf32>
    %after = tensor.extract %new[%j] : tensor<4xf32>
    %change = arith.subf %after, %before : f32
    memref.store %change, %y[%j] : memref<4xf32>
    gpu.return
  }
}
