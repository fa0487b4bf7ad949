// RUN: kopt %s --pass-pipeline='builtin.module(widen-workgroup-addresses)' | FileCheck %s

mem.global @tile workgroup 64 align 4

// CHECK-LABEL: func.func @one_area
// CHECK: %[[AREA:.*]] = mem.to_int
// CHECK: %[[STEP:.*]] = arith.subi %arg0, %[[AREA]]
// CHECK: arith.trunci %[[STEP]] : i64 to i32
// CHECK-NOT: arith.minui
// CHECK: mem.from_int
func.func @one_area(%n: i64) attributes {gpu.kernel} {
  %tile = mem.address_of @tile : !mem.ptr<workgroup>
  %p = mem.from_int %n : !mem.ptr<workgroup>
  return
}

// CHECK-LABEL: func.func @nearest_of_two
// CHECK: mem.to_int %arg1
// CHECK: arith.minui
func.func @nearest_of_two(%n: i64, %local: !mem.ptr<workgroup>) attributes {gpu.kernel} {
  %start = mem.dynamic_workgroup
  %p = mem.from_int %n : !mem.ptr<workgroup>
  return
}

// CHECK-LABEL: func.func @other_space
// CHECK: mem.from_int %arg0
func.func @other_space(%n: i64) attributes {gpu.kernel} {
  %tile = mem.address_of @tile : !mem.ptr<workgroup>
  %p = mem.from_int %n : !mem.ptr<global>
  return
}
