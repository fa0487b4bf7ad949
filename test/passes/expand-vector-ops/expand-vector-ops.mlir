// RUN: kopt %s --expand-vector-ops | FileCheck %s

// CHECK-LABEL: func.func @in_bounds(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %0 = arith.addi %arg1, %c1 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %1 = arith.addi %arg1, %c2 : index
// CHECK-NEXT:   %c3 = arith.constant 3 : index
// CHECK-NEXT:   %2 = arith.addi %arg1, %c3 : index
// CHECK-NEXT:   %3 = memref.load %arg0[%arg1] : memref<?xf32>
// CHECK-NEXT:   %4 = memref.load %arg0[%0] : memref<?xf32>
// CHECK-NEXT:   %5 = memref.load %arg0[%1] : memref<?xf32>
// CHECK-NEXT:   %6 = memref.load %arg0[%2] : memref<?xf32>
// CHECK-NEXT:   %7 = vector.from_elements %3, %4, %5, %6 : vector<4xf32>
// CHECK-NEXT:   return %7 : vector<4xf32>
func.func @in_bounds(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: func.func @may_overrun(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<2xf32> {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %dim = memref.dim %arg0, %c0 : memref<?xf32>
// CHECK-NEXT:   %0 = arith.cmpi ult, %arg1, %dim : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %1 = arith.addi %arg1, %c1 : index
// CHECK-NEXT:   %2 = arith.cmpi ult, %1, %dim : index
// CHECK-NEXT:   %3 = scf.if %0 -> (f32) {
// CHECK-NEXT:     %6 = memref.load %arg0[%arg1] : memref<?xf32>
// CHECK-NEXT:     scf.yield %6 : f32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     scf.yield %arg2 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %4 = scf.if %2 -> (f32) {
// CHECK-NEXT:     %6 = memref.load %arg0[%1] : memref<?xf32>
// CHECK-NEXT:     scf.yield %6 : f32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     scf.yield %arg2 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   %5 = vector.from_elements %3, %4 : vector<2xf32>
// CHECK-NEXT:   return %5 : vector<2xf32>
func.func @may_overrun(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %0 = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @mask(%arg0: index) -> vector<4xi1> {
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %0 = arith.cmpi slt, %c0, %arg0 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   %1 = arith.cmpi slt, %c1, %arg0 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %2 = arith.cmpi slt, %c2, %arg0 : index
// CHECK-NEXT:   %c3 = arith.constant 3 : index
// CHECK-NEXT:   %3 = arith.cmpi slt, %c3, %arg0 : index
// CHECK-NEXT:   %4 = vector.from_elements %0, %1, %2, %3 : vector<4xi1>
// CHECK-NEXT:   return %4 : vector<4xi1>
func.func @mask(%n: index) -> vector<4xi1> {
  %0 = vector.create_mask %n : vector<4xi1>
  return %0 : vector<4xi1>
}

// CHECK-LABEL: func.func @basic_ops_stay(%arg0: vector<4xf32>) -> f32 {
// CHECK-NEXT:   %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
// CHECK-NEXT:   return %0 : f32
func.func @basic_ops_stay(%v: vector<4xf32>) -> f32 {
  %0 = vector.reduction <add>, %v : vector<4xf32> into f32
  return %0 : f32
}
