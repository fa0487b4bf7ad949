// Each kind of view names the element that upstream's definition does.
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=host --check-passes | FileCheck %s

// CHECK: [17, 22, 14, 9, 4, 2, 11, 23]

memref.global "private" constant @numbers : memref<2x3x4xi32> = dense<[
  [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]], [[12, 13, 14, 15], [16, 17, 18, 19], [20, 21, 22, 23]]]>

!row = memref<?xi32, strided<[?], offset: ?>>

func.func private @last(%row: !row) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %row, %c0 : !row
  %at = arith.subi %size, %c1 : index
  %x = memref.load %row[%at] : !row
  return %x : i32
}

func.func @test(%out: memref<8xi32>) attributes {gpu.kernel} {
  %c0 = gpu.thread_id x
  %c1 = gpu.block_dim x
  %c2 = arith.addi %c1, %c1 : index
  %all = memref.get_global @numbers : memref<2x3x4xi32>

  %column = memref.subview %all[%c1, 0, %c1] [1, %c2, 1] [1, %c1, 1] : memref<2x3x4xi32> to !row
  %through_call = func.call @last(%column) : (!row) -> i32

  %flat = memref.collapse_shape %all [[0, 1], [2]] : memref<2x3x4xi32> into memref<6x4xi32>
  %split = memref.expand_shape %flat [[0, 1], [2, 3]] output_shape [3, 2, 2, 2] : memref<6x4xi32> into memref<3x2x2x2xi32>
  %reshaped = memref.load %split[%c2, %c1, %c1, %c0] : memref<3x2x2x2xi32>

  %every_tenth = memref.reinterpret_cast %column to offset: [4], sizes: [%c2], strides: [10] : !row to memref<?xi32, strided<[10], offset: 4>>
  %reinterpreted = memref.load %every_tenth[%c1] : memref<?xi32, strided<[10], offset: 4>>

  %turned = memref.reinterpret_cast %flat to offset: [0], sizes: [4, 6], strides: [1, 4] : memref<6x4xi32> to memref<4x6xi32, strided<[1, 4]>>
  %copy = memref.alloca() : memref<4x6xi32>
  memref.copy %turned, %copy : memref<4x6xi32, strided<[1, 4]>> to memref<4x6xi32>
  %copied = memref.load %copy[%c1, %c2] : memref<4x6xi32>

  %unranked = memref.cast %all : memref<2x3x4xi32> to memref<*xi32>
  %size = memref.dim %unranked, %c2 : memref<*xi32>
  %hidden_size = arith.index_cast %size : index to i32

  %bytes = memref.alloc() : memref<16xi8>
  %four = arith.constant 4 : index
  %words = memref.view %bytes[%four][%c2] : memref<16xi8> to memref<?xi32>
  %two = arith.index_cast %c2 : index to i32
  memref.store %two, %words[%c1] : memref<?xi32>
  %eight = arith.constant 8 : index
  %byte = memref.load %bytes[%eight] : memref<16xi8>
  %viewed = arith.extui %byte : i8 to i32

  %other = memref.subview %all[0, %c2, %c0] [1, 1, %four] [1, 1, %c1] : memref<2x3x4xi32> to !row
  %is_first = arith.cmpi eq, %c0, %c1 : index
  %chosen = arith.select %is_first, %column, %other : !row
  %selected = func.call @last(%chosen) : (!row) -> i32

  %box = vector.load %flat[%four, %c2] : memref<6x4xi32>, vector<2x2xi32>
  %corner = vector.extract %box[1, 1] : i32 from vector<2x2xi32>

  %results = vector.from_elements %through_call, %reshaped, %reinterpreted, %copied, %hidden_size, %viewed, %selected, %corner : vector<8xi32>
  vector.store %results, %out[%c0] : memref<8xi32>, vector<8xi32>
  return
}
