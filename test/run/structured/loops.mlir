// Loops run as often as their bounds say, also where a distance or a step overflows.
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=host --check-passes | FileCheck %s

// CHECK: [4, 3, 2, 109, 7, 1, 0, 5]

func.func @test(%out: memref<8xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %low = arith.constant -100 : i8
  %start = arith.constant 0 : i8
  %step = arith.constant 50 : i8
  %high = arith.constant 100 : i8
  %top = arith.constant 127 : i8

  %far_apart = scf.for %i = %low to %high step %step iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %step_wraps = scf.for %i = %start to %top step %step iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %unsigned = scf.for unsigned %i = %high to %low step %step iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %hundred = arith.constant 100 : i32
  %reduced = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c1, %c1) init (%hundred) -> i32 {
    scf.reduce(%one : i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }
  }
  %halvings:2 = scf.while (%x = %hundred, %n = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %x, %zero : i32
    scf.condition(%more) %x, %n : i32, i32
  } do {
  ^bb0(%x: i32, %n: i32):
    %half = arith.shrui %x, %one : i32
    %next = arith.addi %n, %one : i32
    scf.yield %half, %next : i32, i32
  }
  %size = gpu.block_dim x
  %big = arith.constant 4294967296 : index
  %key = arith.addi %big, %size : index
  %default = scf.index_switch %key -> i32
  case 1 {
    scf.yield %zero : i32
  }
  default {
    scf.yield %one : i32
  }
  %five = arith.constant 5 : i32
  %old = memref.generic_atomic_rmw %out[%c0] : memref<8xi32> {
  ^bb0(%current: i32):
    memref.atomic_yield %five : i32
  }
  %new = memref.load %out[%c0] : memref<8xi32>

  %results = vector.from_elements %far_apart, %step_wraps, %unsigned, %reduced, %halvings#1, %default, %old, %new : vector<8xi32>
  vector.store %results, %out[%c0] : memref<8xi32>, vector<8xi32>
  return
}
