// RUN: kopt %s -p 'builtin.module(set-target{name=cuda},lower-collectives)' --verify-diagnostics

func.func @wider_than_a_subgroup(%x: i32) -> i32 {
  %width = arith.constant 64 : i32
  // expected-error @below {{it needs subgroups of 64 lanes, and the target's have 32}}
  %r, %valid = gpu.shuffle xor %x, %x, %width : i32
  return %r : i32
}
