// RUN: kopt %s --split-input-file -p 'builtin.module(set-target{name=vulkan},lower-collectives)' \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
// RUN: kopt %s --split-input-file -p 'builtin.module(set-target{name=vulkan native-subgroup-sizes=8,16},lower-collectives)' \
// RUN:   | FileCheck %s --check-prefix=KNOWN
// RUN: kopt %s --split-input-file -p 'builtin.module(set-target{name=opencl},lower-collectives)' \
// RUN:   | FileCheck %s --check-prefix=OPENCL

// UNKNOWN: subgroup_size = 0>
// KNOWN:   subgroup_size = 0>
// OPENCL:  subgroup_size = 0>
func.func @no_use_for_a_size() {
  gpu.barrier
  return
}

// -----

// UNKNOWN: subgroup_size = 0>
// KNOWN:   subgroup_size = 8>
// OPENCL:  subgroup_size = 32>
func.func @any_size_will_do(%x: i32) -> i32 {
  %r = gpu.subgroup_reduce add %x : (i32) -> i32
  return %r : i32
}

// -----

// UNKNOWN: subgroup_size = 32>
// KNOWN:   subgroup_size = 16>
// OPENCL:  subgroup_size = 32>
func.func @sixteen_lanes(%x: i32) -> i32 {
  %r = gpu.subgroup_reduce add %x cluster(size = 16) : (i32) -> i32
  return %r : i32
}

// -----

// UNKNOWN: subgroup_size = 64>
// KNOWN:   subgroup_size = 64>
// OPENCL:  subgroup_size = 64>
func.func @wider_than_the_device(%x: i32) -> i32 {
  %r, %valid = gpu.rotate %x, 1, 64 : i32
  return %r : i32
}
