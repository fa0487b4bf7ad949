// RUN: kopt %s --lower-affine | FileCheck %s

// The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @rounding(%arg0: index) -> (index, index, index) {
// CHECK-NEXT:   %c4 = arith.constant 4 : index
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c-1 = arith.constant -1 : index
// CHECK-NEXT:   %0 = arith.cmpi slt, %arg0, %c0 : index
// CHECK-NEXT:   %1 = arith.subi %c-1, %arg0 : index
// CHECK-NEXT:   %2 = arith.select %0, %1, %arg0 : index
// CHECK-NEXT:   %3 = arith.divsi %2, %c4 : index
// CHECK-NEXT:   %4 = arith.subi %c-1, %3 : index
// CHECK-NEXT:   %5 = arith.select %0, %4, %3 : index
// CHECK-NEXT:   %c4_0 = arith.constant 4 : index
// CHECK-NEXT:   %c0_1 = arith.constant 0 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %6 = arith.cmpi sle, %arg0, %c0_1 : index
// CHECK-NEXT:   %7 = arith.subi %c0_1, %arg0 : index
// CHECK-NEXT:   %8 = arith.subi %arg0, %c1 : index
// CHECK-NEXT:   %9 = arith.select %6, %7, %8 : index
// CHECK-NEXT:   %10 = arith.divsi %9, %c4_0 : index
// CHECK-NEXT:   %11 = arith.subi %c0_1, %10 : index
// CHECK-NEXT:   %12 = arith.addi %10, %c1 : index
// CHECK-NEXT:   %13 = arith.select %6, %11, %12 : index
// CHECK-NEXT:   %c4_2 = arith.constant 4 : index
// CHECK-NEXT:   %14 = arith.remsi %arg0, %c4_2 : index
// CHECK-NEXT:   %c0_3 = arith.constant 0 : index
// CHECK-NEXT:   %15 = arith.cmpi slt, %14, %c0_3 : index
// CHECK-NEXT:   %16 = arith.addi %14, %c4_2 : index
// CHECK-NEXT:   %17 = arith.select %15, %16, %14 : index
// CHECK-NEXT:   return %5, %13, %17 : index, index, index
func.func @rounding(%i: index) -> (index, index, index) {
  %0 = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
  %1 = affine.apply affine_map<(i) -> (i ceildiv 4)>(%i)
  %2 = affine.apply affine_map<(i) -> (i mod 4)>(%i)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @tile(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> f32 {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c64 = arith.constant 64 : index
// CHECK-NEXT:   %0 = arith.minsi %arg1, %c64 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %1 = scf.for %arg3 = %c0 to %0 step %c2 iter_args(%arg4 = %arg2) -> (f32) {
// CHECK-NEXT:     %c1 = arith.constant 1 : index
// CHECK-NEXT:     %2 = arith.addi %arg3, %c1 : index
// CHECK-NEXT:     %3 = memref.load %arg0[%2] : memref<?xf32>
// CHECK-NEXT:     %4 = arith.addf %arg4, %3 : f32
// CHECK-NEXT:     scf.yield %4 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %1 : f32
func.func @tile(%m: memref<?xf32>, %n: index, %zero: f32) -> f32 {
  %sum = affine.for %i = 0 to min affine_map<()[n] -> (n, 64)>()[%n] step 2 iter_args(%partial = %zero) -> f32 {
    %x = affine.load %m[%i + 1] : memref<?xf32>
    %next = arith.addf %partial, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func.func @triangle(%arg0: memref<8x8xf32>, %arg1: f32) {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c8 = arith.constant 8 : index
// CHECK-NEXT:   %c0_0 = arith.constant 0 : index
// CHECK-NEXT:   %c8_1 = arith.constant 8 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %c1_2 = arith.constant 1 : index
// CHECK-NEXT:   scf.parallel (%arg2, %arg3) = (%c0, %c0_0) to (%c8, %c8_1) step (%c1, %c1_2) {
// CHECK-NEXT:     %c0_3 = arith.constant 0 : index
// CHECK-NEXT:     %c-1 = arith.constant -1 : index
// CHECK-NEXT:     %0 = arith.muli %arg3, %c-1 overflow<nsw> : index
// CHECK-NEXT:     %1 = arith.addi %arg2, %0 : index
// CHECK-NEXT:     %2 = arith.cmpi sge, %1, %c0_3 : index
// CHECK-NEXT:     scf.if %2 {
// CHECK-NEXT:       memref.store %arg1, %arg0[%arg2, %arg3] : memref<8x8xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     scf.reduce
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @triangle(%m: memref<8x8xf32>, %x: f32) {
  affine.parallel (%i, %j) = (0, 0) to (8, 8) {
    affine.if affine_set<(i, j) : (i - j >= 0)>(%i, %j) {
      affine.store %x, %m[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @vectors(%arg0: memref<64xf32>, %arg1: index) {
// CHECK-NEXT:   %c4 = arith.constant 4 : index
// CHECK-NEXT:   %0 = arith.muli %arg1, %c4 overflow<nsw> : index
// CHECK-NEXT:   %1 = vector.load %arg0[%0] : memref<64xf32>, vector<4xf32>
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   vector.store %1, %arg0[%c0] : memref<64xf32>, vector<4xf32>
// CHECK-NEXT:   return
func.func @vectors(%m: memref<64xf32>, %i: index) {
  %v = affine.vector_load %m[symbol(%i) * 4] : memref<64xf32>, vector<4xf32>
  affine.vector_store %v, %m[0] : memref<64xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: func.func @other_loops_stay(%arg0: memref<8xindex>, %arg1: index) {
// CHECK-NEXT:   scf.for %arg2 = %arg1 to %arg1 step %arg1 {
// CHECK-NEXT:     memref.store %arg2, %arg0[%arg2] : memref<8xindex>
// CHECK-NEXT:   }
// CHECK-NEXT:   return
func.func @other_loops_stay(%m: memref<8xindex>, %n: index) {
  scf.for %i = %n to %n step %n {
    memref.store %i, %m[%i] : memref<8xindex>
  }
  return
}
