// RUN: kopt %s -p 'builtin.module(set-target{name=cuda features=-subgroup-ballot},lower-collectives)' --split-input-file --verify-diagnostics

func.func @missing_feature(%x: i32) -> i32 {
  // expected-error @below {{cannot compile 'gpu.subgroup_reduce' for the target cuda:sm_90: it lacks the feature 'subgroup-ballot'}}
  %r = gpu.subgroup_reduce add %x : (i32) -> i32
  return %r : i32
}

// -----

func.func @wider_than_a_subgroup(%x: i32) -> i32 {
  %width = arith.constant 64 : i32
  // expected-error @below {{it needs subgroups of 64 lanes, and the target's have 32}}
  %r, %valid = gpu.shuffle xor %x, %x, %width : i32
  return %r : i32
}
