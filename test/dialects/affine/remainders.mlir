// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @rounded_down_is_a_multiple
// CHECK: return %c0
func.func @rounded_down_is_a_multiple(%x: index, %m: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%x, %m]
  return %0 : index
}

// CHECK-LABEL: @of_another_modulus
// CHECK-NEXT: affine.apply
func.func @of_another_modulus(%x: index, %m: index, %n: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1, s2] -> ((s0 - s0 mod s1) mod s2)>()[%x, %m, %n]
  return %0 : index
}

// CHECK-LABEL: @less_the_remainder_of_another
// CHECK-NEXT: affine.apply
func.func @less_the_remainder_of_another(%x: index, %m: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 + 1 - s0 mod s1) mod s1)>()[%x, %m]
  return %0 : index
}
