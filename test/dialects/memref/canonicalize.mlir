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

// CHECK-LABEL: func.func @cast_that_promises_stays
// CHECK-NEXT:    memref.cast
func.func @cast_that_promises_stays(%m: memref<?xf32>, %i: index) -> f32 {
  %eight = memref.cast %m : memref<?xf32> to memref<8xf32>
  %x = memref.load %eight[%i] : memref<8xf32>
  return %x : f32
}

// CHECK-LABEL: func.func @buffer_is_never_read
// CHECK-NEXT:    return
func.func @buffer_is_never_read(%x: f32) {
  %buffer = memref.alloc() : memref<f32>
  memref.store %x, %buffer[] : memref<f32>
  memref.dealloc %buffer : memref<f32>
  return
}
