// RUN: kopt %s --pass-pipeline='builtin.module(func.func(lower-workgroup-params))' | FileCheck %s

// CHECK-LABEL: func.func @pointer_becomes_an_offset
// CHECK-SAME:    %arg1: i32 {launch.from = #launch.from<bytes, param = 1, at = 0>})
// CHECK-SAME:    launch.params = [i32, !mem.ptr<workgroup>]
// CHECK:         %[[START:.*]] = mem.dynamic_workgroup align 128
// CHECK:         %[[OFFSET:.*]] = arith.extui %arg1 : i32 to i64
// CHECK:         %[[ARRAY:.*]] = mem.offset inbounds %[[START]], %[[OFFSET]]
// CHECK:         mem.store %arg0, %[[ARRAY]]
func.func @pointer_becomes_an_offset(%x: i32, %tile: !mem.ptr<workgroup> {mem.noalias}) attributes {gpu.kernel} {
  mem.store %x, %tile align 4 : i32, !mem.ptr<workgroup>
  return
}

// CHECK-LABEL: func.func @not_a_kernel(%arg0: !mem.ptr<workgroup>)
func.func @not_a_kernel(%tile: !mem.ptr<workgroup>) {
  return
}

// CHECK-LABEL: func.func @global_memory(%arg0: !mem.ptr<global>)
func.func @global_memory(%x: !mem.ptr<global>) attributes {gpu.kernel} {
  return
}
