// RUN: kopt %s -p 'builtin.module(set-target{name=vulkan subgroup-size=8 native-subgroup-sizes=8 features=-subgroup-ballot},emulate-subgroups)' \
// RUN:   | FileCheck %s

// CHECK-LABEL: func.func @device_has_the_op
// CHECK-NEXT:    subgroup.shuffle
func.func @device_has_the_op(%x: i32) attributes {gpu.kernel} {
  %y = subgroup.shuffle xor %x, %x : i32
  return
}

// CHECK-LABEL: func.func @device_lacks_one_op
// CHECK-NOT:     subgroup.
func.func @device_lacks_one_op(%x: i32, %c: i1) attributes {gpu.kernel} {
  %y = subgroup.shuffle xor %x, %x : i32
  %mask = subgroup.ballot %c
  return
}
