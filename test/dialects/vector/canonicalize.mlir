// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @lanes_are_followed
// CHECK-NEXT:    return %arg0, %arg1
func.func @lanes_are_followed(%x: f32, %y: f32) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  %all = vector.broadcast %x : f32 to vector<2x2xf32>
  %one = vector.insert %y, %all[%c1, 0] : f32 into vector<2x2xf32>
  %old = vector.extract %one[0, 1] : f32 from vector<2x2xf32>
  %new = vector.extract %one[1, 0] : f32 from vector<2x2xf32>
  return %old, %new : f32, f32
}

// CHECK-LABEL: func.func @dynamic_insertion_hides_lanes
// CHECK-NEXT:    vector.insert
// CHECK-NEXT:    vector.extract
func.func @dynamic_insertion_hides_lanes(%x: f32, %v: vector<2xf32>, %i: index) -> f32 {
  %one = vector.insert %x, %v[%i] : f32 into vector<2xf32>
  %lane = vector.extract %one[0] : f32 from vector<2xf32>
  return %lane : f32
}

// CHECK-LABEL: func.func @constants_are_shuffled
// CHECK-NEXT:    arith.constant dense<[4, 1]> : vector<2xi32>
func.func @constants_are_shuffled() -> vector<2xi32> {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<[3, 4]> : vector<2xi32>
  %mixed = vector.shuffle %a, %b [3, 0] : vector<2xi32>, vector<2xi32>
  return %mixed : vector<2xi32>
}
