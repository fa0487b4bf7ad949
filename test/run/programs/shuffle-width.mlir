// A shuffle whose width is known only at run time gets 32 lanes, also where the device has fewer.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}

func.func @main() {
  %one = arith.constant 1 : index
  %items = arith.constant 13 : index
  %out = memref.alloc() : memref<13xi32>
  call @exchange(%out, %one, %items) : (memref<13xi32>, index, index) -> ()
  // CHECK: ( 8, 9, 10, 11, 12, -1, -1, -1, 0, 1, 2, 3, 4 )
  %v = affine.vector_load %out[0] : memref<13xi32>, vector<13xi32>
  vector.print %v : vector<13xi32>
  return
}

func.func @exchange(%out: memref<13xi32>, %one: index, %items: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%x, %y, %z) in (%sx = %items, %sy = %one, %sz = %one) {
    %own = arith.index_cast %x : index to i32
    %width = arith.index_cast %sx : index to i32
    %eight = arith.constant 8 : i32
    %none = arith.constant -1 : i32
    %other, %valid = gpu.shuffle xor %own, %eight, %width : i32
    %chosen = arith.select %valid, %other, %none : i32
    memref.store %chosen, %out[%x] : memref<13xi32>
    gpu.terminator
  }
  return
}
