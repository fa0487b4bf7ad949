// RUN: kopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// Patterns on views. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @whole_subview(%arg0: memref<8x16xf32>) -> memref<8x16xf32, strided<[16, 1]>> {
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<8x16xf32> to memref<8x16xf32, strided<[16, 1]>>
// CHECK-NEXT:   return %cast : memref<8x16xf32, strided<[16, 1]>>
func.func @whole_subview(%arg0: memref<8x16xf32>) -> memref<8x16xf32, strided<[16, 1]>> {
  %subview = memref.subview %arg0[0, 0] [8, 16] [1, 1] : memref<8x16xf32> to memref<8x16xf32, strided<[16, 1]>>
  return %subview : memref<8x16xf32, strided<[16, 1]>>
}

// CHECK-LABEL: func.func @subview_of_the_same_size(%arg0: memref<?xf32>, %arg1: index) -> memref<?xf32, strided<[1]>> {
// CHECK-NEXT:   %subview = memref.subview %arg0[0] [%arg1] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT:   return %subview : memref<?xf32, strided<[1]>>
func.func @subview_of_the_same_size(%arg0: memref<?xf32>, %arg1: index) -> memref<?xf32, strided<[1]>> {
  %subview = memref.subview %arg0[0] [%arg1] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  %subview_0 = memref.subview %subview[0] [%arg1] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
  return %subview_0 : memref<?xf32, strided<[1]>>
}

// CHECK-LABEL: func.func @sizes_of_views(%arg0: memref<*xf32>, %arg1: memref<2xindex>, %arg2: index, %arg3: memref<4xf32>) -> (index, index, index, index) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %0 = memref.load %arg1[%c0] : memref<2xindex>
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg3 to offset: [0], sizes: [%arg2], strides: [1] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   %dim = memref.dim %reinterpret_cast, %c0 : memref<?xf32>
// CHECK-NEXT:   %cast = memref.cast %arg3 : memref<4xf32> to memref<*xf32>
// CHECK-NEXT:   %dim_0 = memref.dim %cast, %c0 : memref<*xf32>
// CHECK-NEXT:   %1 = memref.rank %cast : memref<*xf32>
// CHECK-NEXT:   return %0, %dim, %dim_0, %1 : index, index, index, index
func.func @sizes_of_views(%arg0: memref<*xf32>, %arg1: memref<2xindex>, %arg2: index, %arg3: memref<4xf32>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %reshape = memref.reshape %arg0(%arg1) : (memref<*xf32>, memref<2xindex>) -> memref<?x?xf32>
  %dim = memref.dim %reshape, %c0 : memref<?x?xf32>
  %reinterpret_cast = memref.reinterpret_cast %arg3 to offset: [0], sizes: [%arg2], strides: [1] : memref<4xf32> to memref<?xf32>
  %dim_0 = memref.dim %reinterpret_cast, %c0 : memref<?xf32>
  %cast = memref.cast %arg3 : memref<4xf32> to memref<*xf32>
  %dim_1 = memref.dim %cast, %c0 : memref<*xf32>
  %0 = memref.rank %cast : memref<*xf32>
  return %dim, %dim_0, %dim_1, %0 : index, index, index, index
}

// CHECK-LABEL: func.func @load_skips_any_cast(%arg0: memref<?xf32>, %arg1: index) -> f32 {
// CHECK-NEXT:   %0 = memref.load %arg0[%arg1] : memref<?xf32>
// CHECK-NEXT:   return %0 : f32
func.func @load_skips_any_cast(%arg0: memref<?xf32>, %arg1: index) -> f32 {
  %cast = memref.cast %arg0 : memref<?xf32> to memref<4xf32>
  %0 = memref.load %cast[%arg1] : memref<4xf32>
  return %0 : f32
}

// CHECK-LABEL: func.func @unranked_casts(%arg0: memref<4xf32>, %arg1: memref<4xf32>) {
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<4xf32> to memref<*xf32>
// CHECK-NEXT:   %cast_0 = memref.cast %arg1 : memref<4xf32> to memref<*xf32>
// CHECK-NEXT:   memref.copy %cast, %cast_0 : memref<*xf32> to memref<*xf32>
// CHECK-NEXT:   memref.dealloc %arg0 : memref<4xf32>
// CHECK-NEXT:   return
func.func @unranked_casts(%arg0: memref<4xf32>, %arg1: memref<4xf32>) {
  %cast = memref.cast %arg0 : memref<4xf32> to memref<*xf32>
  %cast_0 = memref.cast %arg1 : memref<4xf32> to memref<*xf32>
  memref.copy %cast, %cast_0 : memref<*xf32> to memref<*xf32>
  memref.dealloc %cast : memref<*xf32>
  return
}

// CHECK-LABEL: func.func @two_collapses(%arg0: memref<2x3x4xf32>) -> memref<24xf32> {
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
// CHECK-NEXT:   return %collapse_shape : memref<24xf32>
func.func @two_collapses(%arg0: memref<2x3x4xf32>) -> memref<24xf32> {
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %collapse_shape_0 = memref.collapse_shape %collapse_shape [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  return %collapse_shape_0 : memref<24xf32>
}

// CHECK-LABEL: func.func @two_expansions(%arg0: memref<24xf32>) -> memref<2x3x4xf32> {
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [2, 3, 4] : memref<24xf32> into memref<2x3x4xf32>
// CHECK-NEXT:   return %expand_shape : memref<2x3x4xf32>
func.func @two_expansions(%arg0: memref<24xf32>) -> memref<2x3x4xf32> {
  %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  %expand_shape_0 = memref.expand_shape %expand_shape [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  return %expand_shape_0 : memref<2x3x4xf32>
}

// CHECK-LABEL: func.func @collapse_and_expansion(%arg0: memref<24xf32>, %arg1: memref<2x3x4xf32>) -> (memref<6x4xf32>, memref<6x4xf32>) {
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg1 {{\[\[}}0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
// CHECK-NEXT:   return %expand_shape, %collapse_shape : memref<6x4xf32>, memref<6x4xf32>
func.func @collapse_and_expansion(%arg0: memref<24xf32>, %arg1: memref<2x3x4xf32>) -> (memref<6x4xf32>, memref<6x4xf32>) {
  %expand_shape = memref.expand_shape %arg0 [[0, 1, 2]] output_shape [2, 3, 4] : memref<24xf32> into memref<2x3x4xf32>
  %collapse_shape = memref.collapse_shape %expand_shape [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %collapse_shape_0 = memref.collapse_shape %arg1 [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %expand_shape_1 = memref.expand_shape %collapse_shape_0 [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  return %collapse_shape, %expand_shape_1 : memref<6x4xf32>, memref<6x4xf32>
}

// CHECK-LABEL: func.func @collapse_of_a_cast(%arg0: memref<8x12xf32>) -> memref<?xf32> {
// CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<8x12xf32> into memref<96xf32>
// CHECK-NEXT:   %cast = memref.cast %collapse_shape : memref<96xf32> to memref<?xf32>
// CHECK-NEXT:   return %cast : memref<?xf32>
func.func @collapse_of_a_cast(%arg0: memref<8x12xf32>) -> memref<?xf32> {
  %cast = memref.cast %arg0 : memref<8x12xf32> to memref<?x?xf32>
  %collapse_shape = memref.collapse_shape %cast [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %collapse_shape : memref<?xf32>
}

// CHECK-LABEL: func.func @expansion_of_a_cast(%arg0: memref<8xf32>) -> memref<?x4xf32> {
// CHECK-NEXT:   %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
// CHECK-NEXT:   %cast = memref.cast %expand_shape : memref<2x4xf32> to memref<?x4xf32>
// CHECK-NEXT:   return %cast : memref<?x4xf32>
func.func @expansion_of_a_cast(%arg0: memref<8xf32>) -> memref<?x4xf32> {
  %c2 = arith.constant 2 : index
  %cast = memref.cast %arg0 : memref<8xf32> to memref<?xf32>
  %expand_shape = memref.expand_shape %cast [[0, 1]] output_shape [%c2, 4] : memref<?xf32> into memref<?x4xf32>
  return %expand_shape : memref<?x4xf32>
}

// CHECK-LABEL: func.func @byte_views(%arg0: memref<64xi8>, %arg1: index) -> (memref<?xf32>, memref<64xi8>, memref<?xf32>) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %view = memref.view %arg0[%c0][] : memref<64xi8> to memref<4xf32>
// CHECK-NEXT:   %cast = memref.cast %view : memref<4xf32> to memref<?xf32>
// CHECK-NEXT:   %alloc = memref.alloc() : memref<64xi8>
// CHECK-NEXT:   %view_0 = memref.view %alloc[%c0][%arg1] : memref<64xi8> to memref<?xf32>
// CHECK-NEXT:   return %cast, %arg0, %view_0 : memref<?xf32>, memref<64xi8>, memref<?xf32>
func.func @byte_views(%arg0: memref<64xi8>, %arg1: index) -> (memref<?xf32>, memref<64xi8>, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %view = memref.view %arg0[%c0][%c4] : memref<64xi8> to memref<?xf32>
  %view_0 = memref.view %arg0[%c0][] : memref<64xi8> to memref<64xi8>
  %alloc = memref.alloc() : memref<64xi8>
  %cast = memref.cast %alloc : memref<64xi8> to memref<?xi8>
  %view_1 = memref.view %cast[%c0][%arg1] : memref<?xi8> to memref<?xf32>
  return %view, %view_0, %view_1 : memref<?xf32>, memref<64xi8>, memref<?xf32>
}

// CHECK-LABEL: func.func @reassembled_static(%arg0: memref<8x2xf32>) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
// CHECK-NEXT:   %cast = memref.cast %arg0 : memref<8x2xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
// CHECK-NEXT:   return %cast : memref<?x?xf32, strided<[?, ?], offset: ?>>
func.func @reassembled_static(%arg0: memref<8x2xf32>) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x2xf32> -> memref<f32>, index, index, index, index, index
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %reinterpret_cast : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: func.func @reassembled_dynamic(%arg0: memref<?xf32, strided<[?], offset: ?>>) -> memref<?xf32, strided<[?], offset: ?>> {
// CHECK-NEXT:   return %arg0 : memref<?xf32, strided<[?], offset: ?>>
func.func @reassembled_dynamic(%arg0: memref<?xf32, strided<[?], offset: ?>>) -> memref<?xf32, strided<[?], offset: ?>> {
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [%sizes], strides: [%strides] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %reinterpret_cast : memref<?xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func.func @base_of_metadata(%arg0: memref<8x2xf32>) -> memref<4xf32> {
// CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<8x2xf32> to memref<4xf32>
// CHECK-NEXT:   return %reinterpret_cast : memref<4xf32>
func.func @base_of_metadata(%arg0: memref<8x2xf32>) -> memref<4xf32> {
  %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<8x2xf32> -> memref<f32>, index, index, index, index, index
  %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [0], sizes: [4], strides: [1] : memref<f32> to memref<4xf32>
  return %reinterpret_cast : memref<4xf32>
}

// CHECK-LABEL: func.func @transpositions_cancel(%arg0: memref<2x3xf32>) -> (memref<2x3xf32>, memref<2x3xf32>) {
// CHECK-NEXT:   return %arg0, %arg0 : memref<2x3xf32>, memref<2x3xf32>
func.func @transpositions_cancel(%arg0: memref<2x3xf32>) -> (memref<2x3xf32>, memref<2x3xf32>) {
  %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %transpose_0 = memref.transpose %transpose (d0, d1) -> (d1, d0) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  %transpose_1 = memref.transpose %arg0 (d0, d1) -> (d0, d1) : memref<2x3xf32> to memref<2x3xf32>
  return %transpose_0, %transpose_1 : memref<2x3xf32>, memref<2x3xf32>
}

// CHECK-LABEL: func.func @two_space_casts(%arg0: memref<4xf32>) -> memref<4xf32, 2> {
// CHECK-NEXT:   %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 2>
// CHECK-NEXT:   return %memspacecast : memref<4xf32, 2>
func.func @two_space_casts(%arg0: memref<4xf32>) -> memref<4xf32, 2> {
  %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 1>
  %memspacecast_0 = memref.memory_space_cast %memspacecast : memref<4xf32, 1> to memref<4xf32, 2>
  return %memspacecast_0 : memref<4xf32, 2>
}

// CHECK-LABEL: func.func @last_scope(%arg0: index) {
// CHECK-NEXT:   %alloca = memref.alloca() : memref<4xf32>
// CHECK-NEXT:   "t.x"(%alloca) : (memref<4xf32>) -> ()
// CHECK-NEXT:   return
func.func @last_scope(%arg0: index) {
  memref.alloca_scope  {
    %alloca = memref.alloca() : memref<4xf32>
    "t.x"(%alloca) : (memref<4xf32>) -> ()
  }
  return
}

// CHECK-LABEL: func.func @buffer_whose_load_dies(%arg0: f32) {
// CHECK-NEXT:   return
func.func @buffer_whose_load_dies(%arg0: f32) {
  %alloc = memref.alloc() : memref<f32>
  %0 = memref.load %alloc[] : memref<f32>
  memref.store %arg0, %alloc[] : memref<f32>
  return
}
