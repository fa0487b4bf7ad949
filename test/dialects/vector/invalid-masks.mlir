// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @mask_size() {
  // expected-error @+1 {{expects a size within each dimension, and all or none of a scalable one}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @transfer_indices(%m: memref<8x8xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{expects an index for each dimension of its base}}
  %0 = vector.transfer_read %m[%i], %pad : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @slice_overruns(%v: vector<8xf32>) {
  // expected-error @+1 {{expects the slice to lie within the vector, and to have the whole of a scalable dimension}}
  %0 = vector.extract_strided_slice %v {offsets = [6], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
  return
}

// -----

func.func @reduced_shape(%v: vector<2x4xf32>, %acc: vector<4xf32>) {
  // expected-error @+1 {{expects a result of type 'vector<2xf32>'}}
  %0 = vector.multi_reduction <add>, %v, %acc [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @not_maskable(%v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{cannot be masked}}
  %0 = vector.mask %mask { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
