// Views give the same elements before and after `canonicalize`.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: kopt-run %s -p 'builtin.module(canonicalize)' --device=interp | FileCheck %s --match-full-lines

memref.global "private" constant @numbers : memref<12xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>

func.func @column(%flat: memref<?xi32>, %out: memref<2xi32>, %rows: index, %pairs: index) {
  scf.forall (%i) in (2) {
    %from, %to = memref.distinct_objects %flat, %out : memref<?xi32>, memref<2xi32>
    %box = memref.expand_shape %from [[0, 1, 2]] output_shape [%rows, %pairs, 2] : memref<?xi32> into memref<?x?x2xi32>
    %matrix = memref.collapse_shape %box [[0], [1, 2]] : memref<?x?x2xi32> into memref<?x?xi32>
    %x = memref.load %matrix[%i, %pairs] : memref<?x?xi32>
    memref.store %x, %to[%i] : memref<2xi32>
  }
  return
}

func.func @main() {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %numbers = memref.get_global @numbers : memref<12xi32>
  %flat = memref.cast %numbers : memref<12xi32> to memref<?xi32>
  %out = memref.alloc() : memref<2xi32>
  call @column(%flat, %out, %two, %three) : (memref<?xi32>, memref<2xi32>, index, index) -> ()
  // CHECK: ( 3, 9 )
  %v = affine.vector_load %out[0] : memref<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}
