// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constant_size_moves_into_the_type
// CHECK:         %[[BUFFER:.*]] = memref.alloc(%arg0) : memref<4x?xf32>
// CHECK:         %[[CAST:.*]] = memref.cast %[[BUFFER]] : memref<4x?xf32> to memref<?x?xf32>
// CHECK:         return %[[CAST]], %arg0
func.func @constant_size_moves_into_the_type(%n: index) -> (memref<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %buffer = memref.alloc(%c4, %n) : memref<?x?xf32>
  %size = memref.dim %buffer, %c1 : memref<?x?xf32>
  return %buffer, %size : memref<?x?xf32>, index
}

// CHECK-LABEL: func.func @load_skips_casts_that_forget
// CHECK:         %[[VIEW:.*]] = memref.subview %arg0[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
// CHECK:         memref.load %[[VIEW]]
func.func @load_skips_casts_that_forget(%m: memref<8xf32>, %i: index) -> f32 {
  %c2 = arith.constant 2 : index
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %view = memref.subview %any[%c2] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
  %x = memref.load %view[%i] : memref<4xf32, strided<[1], offset: ?>>
  return %x : f32
}

// CHECK-LABEL: func.func @vector_load_keeps_the_cast_that_promises_its_stride
// CHECK-NEXT:    memref.cast
func.func @vector_load_keeps_the_cast_that_promises_its_stride(%m: memref<8xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
  %dense = memref.cast %m : memref<8xf32, strided<[?]>> to memref<8xf32>
  %x = vector.load %dense[%i] : memref<8xf32>, vector<4xf32>
  return %x : vector<4xf32>
}

// CHECK-LABEL: func.func @reshapes_that_cross_stay_two
// CHECK-NEXT:    memref.collapse_shape
// CHECK-NEXT:    memref.expand_shape
func.func @reshapes_that_cross_stay_two(%m: memref<2x3x4xf32>) -> memref<3x8xf32> {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [3, 8] : memref<24xf32> into memref<3x8xf32>
  return %rows : memref<3x8xf32>
}

// CHECK-LABEL: func.func @buffer_is_never_read
// CHECK-NEXT:    return
func.func @buffer_is_never_read(%x: f32) {
  %buffer = memref.alloc() : memref<f32>
  memref.store %x, %buffer[] : memref<f32>
  memref.dealloc %buffer : memref<f32>
  return
}
