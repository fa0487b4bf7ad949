// RUN: kopt %s --lower-memref --lower-index --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @keeps_the_alignment_that_it_asks_for
// CHECK:         %[[OBJECT:.*]] = mem.new %c80_i64
// CHECK:         %[[GAP:.*]] = arith.andi %{{.*}}, %c63_i64
// CHECK:         %[[START:.*]] = mem.offset inbounds %[[OBJECT]], %[[GAP]]
// CHECK:         return %[[START]]
func.func @keeps_the_alignment_that_it_asks_for(%old: memref<4xf32>) -> memref<8xf32> {
  %new = memref.realloc %old {alignment = 64} : memref<4xf32> to memref<8xf32>
  return %new : memref<8xf32>
}

// CHECK-LABEL: func.func @needs_no_padding_otherwise
// CHECK:         %[[OBJECT:.*]] = mem.new %c32_i64
// CHECK:         return %[[OBJECT]]
func.func @needs_no_padding_otherwise(%old: memref<4xf32>) -> memref<8xf32> {
  %new = memref.realloc %old : memref<4xf32> to memref<8xf32>
  return %new : memref<8xf32>
}
