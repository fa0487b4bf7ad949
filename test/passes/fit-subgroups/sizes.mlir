// RUN: kopt %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(set-target{name=cuda},fit-subgroups)' | FileCheck %s --implicit-check-not=launch.subgroup_size

// CHECK: subgroup_size = 32>
// CHECK-LABEL: func.func @cannot_tell
func.func @cannot_tell() attributes {gpu.kernel, launch.subgroup_size = 64 : i32} {
  gpu.barrier
  return
}

// CHECK-LABEL: func.func @segment
// CHECK: %[[LANE:.*]] = arith.andi %arg0, %c15_i32
// CHECK: %[[SOURCE:.*]] = arith.ori %{{.*}}, %[[LANE]]
// CHECK: subgroup.shuffle idx %arg0, %[[SOURCE]]
// CHECK: gpu.subgroup_reduce add %arg0 cluster(size = 16)
func.func @segment(%x: i32) attributes {gpu.kernel, launch.subgroup_size = 16 : i32} {
  %y = subgroup.shuffle idx %x, %x : i32
  %sum = gpu.subgroup_reduce add %x uniform : (i32) -> i32
  return
}

// -----

// The other kernel keeps the 32 lanes that it had.
// CHECK: subgroup_size = 64>
// CHECK-LABEL: func.func @wide
// CHECK-NEXT: gpu.subgroup_size
func.func @wide() attributes {gpu.kernel, launch.subgroup_size = 64 : i32} {
  %size = gpu.subgroup_size : index
  return
}

// CHECK-LABEL: func.func @other
// CHECK-NEXT: arith.constant 32
func.func @other() attributes {gpu.kernel} {
  %size = gpu.subgroup_size : index
  return
}

// -----

func.func @opaque() attributes {gpu.kernel, launch.subgroup_size = 16 : i32} {
  // expected-error @below {{needs a subgroup size of 16, but this 'target.asm' works on all 32 lanes}}
  target.asm cuda "bar.warp.sync -1;", "" () : () -> ()
  return
}
