// RUN: kopt %s --pass-dynamic-workgroup | FileCheck %s

// CHECK-LABEL: func.func @one_parameter_for_all_uses(
// CHECK-SAME:    %[[START:[a-z0-9]*]]: !mem.ptr<workgroup> {launch.from = #launch.from<dynamic_workgroup
// CHECK-NEXT:    mem.store %{{.*}}, %[[START]]
// CHECK-NEXT:    mem.store %{{.*}}, %[[START]]
func.func @one_parameter_for_all_uses(%value: i32) attributes {gpu.kernel} {
  %first = mem.dynamic_workgroup
  %second = mem.dynamic_workgroup
  mem.store %value, %first align 4 : i32, !mem.ptr<workgroup>
  mem.store %value, %second align 4 : i32, !mem.ptr<workgroup>
  return
}

// CHECK-LABEL: func.func @none_without_a_use()
func.func @none_without_a_use() attributes {gpu.kernel} {
  return
}

// CHECK-LABEL: func.func @rounded_up(
// CHECK-SAME:    launch.dynamic_padding = 256
// CHECK:         %[[SKIPPED:.*]] = arith.andi %{{.*}}, %c255_i64
// CHECK:         %[[START:.*]] = mem.offset {{.*}}, %[[SKIPPED]]
// CHECK-NEXT:    mem.store %{{.*}}, %[[START]]
// CHECK-NEXT:    mem.store %{{.*}}, %[[START]]
func.func @rounded_up(%value: i32) attributes {gpu.kernel} {
  %first = mem.dynamic_workgroup
  %second = mem.dynamic_workgroup align 256
  mem.store %value, %first align 4 : i32, !mem.ptr<workgroup>
  mem.store %value, %second align 4 : i32, !mem.ptr<workgroup>
  return
}
