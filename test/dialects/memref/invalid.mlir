// RUN: kopt %s --split-input-file --verify-diagnostics

func.func @too_few_indices(%m: memref<4x4xf32>, %i: index) {
  // expected-error @+1 {{expected 2 but got 1}}
  %x = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----

func.func @missing_size() {
  // expected-error @+1 {{expected 1 dynamic size values, got 0}}
  %m = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @subview_overruns(%m: memref<8xf32>) {
  // expected-error @+1 {{runs out-of-bounds}}
  %v = memref.subview %m[6] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 6>>
  return
}

// -----

func.func @subview_claims_an_offset(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{differ from those that it computes}}
  %v = memref.subview %m[%i] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @collapse_over_gaps(%m: memref<2x2xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{to be contiguous}}
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[8, 1]>> into memref<4xf32>
  return
}

// -----

func.func @cast_changes_size(%m: memref<4xf32>) {
  // expected-error @+1 {{cast incompatible}}
  %v = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @atomic_kind(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{expects an integer type}}
  %old = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @missing_global() {
  // expected-error @+1 {{does not reference a valid global}}
  %m = memref.get_global @nowhere : memref<f32>
  return
}

// -----

func.func @tag_indices(%tag: memref<2x2xi32>, %i: index) {
  // expected-error @+1 {{incorrect number of indices, expected 2 but got 1}}
  memref.dma_wait %tag[%i], %i : memref<2x2xi32>
  return
}

// -----

func.func @distinct_of_another_type(%m: memref<?xf32>) {
  // expected-error @+1 {{a result of the type of each}}
  %x = "memref.distinct_objects"(%m) : (memref<?xf32>) -> memref<4xf32>
  return
}
