// Parallel loops and the code around them see the same variables, whether a loop becomes a kernel or stays.
// RUN: kopt-run %s | FileCheck %s --match-full-lines
// RUN: kopt-run %s --device=interp | FileCheck %s --match-full-lines
// RUN: %if vulkan %{ kopt-run %s --device=vulkan | FileCheck %s --match-full-lines %}

memref.global "private" @cells : memref<2xi32> = dense<1>
llvm.mlir.global internal @word(1 : i32) : i32

func.func private @first_cell() -> i32 {
  %cells = memref.get_global @cells : memref<2xi32>
  %x = affine.load %cells[0] : memref<2xi32>
  return %x : i32
}

func.func private @print(%m: memref<2xi32>) {
  %v = affine.vector_load %m[0] : memref<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}

func.func @main() {
  %seven = arith.constant 7 : i32
  scf.forall (%i) in (2) {
    %cells = memref.get_global @cells : memref<2xi32>
    memref.store %seven, %cells[%i] : memref<2xi32>
  }
  // CHECK: ( 7, 7 )
  %cells = memref.get_global @cells : memref<2xi32>
  call @print(%cells) : (memref<2xi32>) -> ()

  // CHECK-NEXT: ( 7, 7 )
  %copies = memref.alloc() : memref<2xi32>
  scf.forall (%i) in (2) {
    %x = func.call @first_cell() : () -> i32
    memref.store %x, %copies[%i] : memref<2xi32>
  } {mapping = [#gpu.block<x>]}
  call @print(%copies) : (memref<2xi32>) -> ()

  // CHECK-NEXT: 7
  scf.forall (%i) in (1) {
    %word = llvm.mlir.addressof @word : !llvm.ptr
    llvm.store %seven, %word : i32, !llvm.ptr
  }
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %x = llvm.load %word : !llvm.ptr -> i32
  vector.print %x : i32

  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  scf.forall (%i) in (2) {
    vector.print %i : index
  }
  return
}
