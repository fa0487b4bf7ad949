// A mapped loop in a function that a parallel loop calls runs all its iterations.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}

!row = memref<4xindex, strided<[1], offset: ?>>

func.func @fill(%row: !row) {
  scf.forall (%i) in (4) { memref.store %i, %row[%i] : !row } {mapping = [#gpu.thread<x>]}
  return
}

func.func @main() {
  %m = memref.alloc() : memref<4x4xindex>
  scf.forall (%j) in (4) {
    %row = memref.subview %m[%j, 0] [1, 4] [1, 1] : memref<4x4xindex> to !row
    func.call @fill(%row) : (!row) -> ()
  } {mapping = [#gpu.block<x>]}
  // CHECK: ( 0, 1, 2, 3 )
  %v = affine.vector_load %m[1, 0] : memref<4x4xindex>, vector<4xindex>
  vector.print %v : vector<4xindex>
  return
}
