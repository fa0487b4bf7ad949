// RUN: kopt %s --verify-roundtrip | FileCheck %s

// CHECK: ub.poison : i32
// CHECK: ub.poison : vector<2xf32>
// CHECK: ub.unreachable
func.func @poison() {
  %0 = ub.poison : i32
  %1 = ub.poison <#ub.poison> : vector<2xf32>
  ub.unreachable
}
