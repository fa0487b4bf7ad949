// RUN: kopt %s --lower-vectors --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @rows_are_joined(%arg0: vector<4xf32>) -> vector<2xf32>
// CHECK-NEXT:    %[[SUM:.*]] = arith.addf %arg0, %arg0 : vector<4xf32>
// CHECK-NEXT:    %[[A:.*]] = vector.extract %[[SUM]][2]
// CHECK-NEXT:    %[[B:.*]] = vector.extract %[[SUM]][3]
// CHECK-NEXT:    vector.from_elements %[[A]], %[[B]]
func.func @rows_are_joined(%v: vector<2x2xf32>) -> vector<2xf32> {
  %sum = arith.addf %v, %v : vector<2x2xf32>
  %row = vector.extract %sum[1] : vector<2xf32> from vector<2x2xf32>
  return %row : vector<2xf32>
}

// CHECK-LABEL: func.func @static_lanes_stay
// CHECK-NEXT:    vector.broadcast
// CHECK-NEXT:    vector.insert %arg0, %0 [1]
// CHECK-NEXT:    return
func.func @static_lanes_stay(%x: f32) -> vector<4xf32> {
  %all = vector.broadcast %x : f32 to vector<4xf32>
  %one = vector.insert %x, %all[1] : f32 into vector<4xf32>
  return %one : vector<4xf32>
}

// -----

// expected-error @+1 {{'vector<[4]xf32>' is not supported}}
func.func @scalable(%v: vector<[4]xf32>) {
  return
}
