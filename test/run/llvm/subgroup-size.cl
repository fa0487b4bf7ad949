// A kernel that asks for subgroups of 4 lanes sees those, whatever the device has, and beside one that asks for 8.
//
// REQUIRES: clang
// RUN: clang -x cl -cl-std=CL2.0 -target spir64 -emit-llvm -S %s -o %t.ll
// DEFINE: %{run} = kopt-run %t.ll --launch=%S/Inputs/subgroup-size.toml
// RUN: %{run} --device=interp | FileCheck %s
// RUN: %{run} --device=host | FileCheck %s
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// RUN: %if vulkan %{ %{run} --device=vulkan | FileCheck %s %}
// RUN: %if opencl %{ %{run} --device=opencl | FileCheck %s %}
// RUN: kopt %t.ll --target=cuda -o %t.ptx
// RUN: kopt %t.ll --target=amdgpu -o %t.o

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

// Its digits: the subgroups, this one, the lane, whether it holds item 5, its second item, and the sum of its items.
static int describe(void) {
  int item = get_local_id(0);
  int place = get_num_sub_groups() * 100 + get_sub_group_id() * 10 + get_sub_group_local_id();
  return place * 10000 + sub_group_any(item == 5) * 1000 + sub_group_broadcast(item, 1) * 100 + sub_group_reduce_add(item);
}

// CHECK: four: i32[10] = [3000106, 3010106, 3020106, 3030106, 3101522, 3111522, 3121522, 3131522, 3200917, 3210917]
__attribute__((intel_reqd_sub_group_size(4))) kernel void four(global int *out) { out[get_local_id(0)] = describe(); }

// CHECK: eight: i32[10] = [2001128, 2011128, 2021128, 2031128, 2041128, 2051128, 2061128, 2071128, 2100917, 2110917]
__attribute__((intel_reqd_sub_group_size(8))) kernel void eight(global int *out) { out[get_local_id(0)] = describe(); }
