// RUN: kopt %s --inline | FileCheck %s

// The callee's parameter is a symbol, which an induction variable cannot be.
// CHECK-LABEL: func.func @in_loop(
// CHECK:         call @get(
// CHECK-LABEL: func.func @at_top(
// CHECK-NEXT:    affine.load %arg0[symbol(%arg1)]

func.func private @get(%m: memref<8xindex>, %i: index) -> index {
  %0 = affine.load %m[symbol(%i)] : memref<8xindex>
  return %0 : index
}
func.func @in_loop(%m: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %0 = func.call @get(%m, %i) : (memref<8xindex>, index) -> index
    affine.store %0, %m[%i] : memref<8xindex>
  }
  return
}
func.func @at_top(%m: memref<8xindex>, %i: index) -> index {
  %0 = func.call @get(%m, %i) : (memref<8xindex>, index) -> index
  return %0 : index
}
