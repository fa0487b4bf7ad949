// Loops and branches compute the same after the passes that rearrange what they carry.
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=interp --check-passes --canonicalize | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/out.toml --device=host --check-passes --sccp --cse --remove-dead-values | FileCheck %s

// CHECK: [4, 15, 26, 3, 6, 2, 14, 7]

func.func @test(%out: memref<8xi32>) attributes {gpu.kernel} {
  %size = gpu.block_dim x
  %one = arith.index_cast %size : index to i32
  %two = arith.addi %one, %one : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c20 = arith.constant 20 : i32

  // The condition hands its arguments on in another order.
  %total, %count = scf.while (%n = %one, %sum = %one) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %n, %c4 : i32
    scf.condition(%more) %sum, %n : i32, i32
  } do {
  ^bb0(%sum: i32, %n: i32):
    %next = arith.addi %n, %one : i32
    %twice = arith.muli %sum, %two : i32
    %odd = arith.addi %twice, %one : i32
    scf.yield %next, %odd : i32, i32
  }

  // The branch moves behind the condition, and takes a value of the first region along: 1, 4, 13.
  %last = scf.while (%x = %one) : (i32) -> i32 {
    %triple = arith.muli %x, %c3 : i32
    %double = arith.muli %x, %two : i32
    %more = arith.cmpi slt, %triple, %c20 : i32
    %y = scf.if %more -> i32 {
      %next = arith.addi %triple, %one : i32
      scf.yield %next : i32
    } else {
      scf.yield %double : i32
    }
    scf.condition(%more) %y : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }

  // Three values rotate, of which two start equal; a fourth only feeds itself.
  %ring:4 = scf.for %i = %one to %c3 step %one iter_args(%a = %two, %b = %two, %c = %c3, %dead = %one)
      -> (i32, i32, i32, i32) : i32 {
    %square = arith.muli %dead, %dead : i32
    scf.yield %b, %c, %a, %square : i32, i32, i32, i32
  }

  %end = arith.addi %two, %c3 overflow<nsw> : i32
  %once = scf.for %i = %two to %end step %c4 iter_args(%a = %c3) -> i32 : i32 {
    %product = arith.muli %a, %i : i32
    scf.yield %product : i32
  }

  %case:3 = scf.index_switch %size -> i32, i32, i32
  case 1 {
    %x = arith.addi %c3, %c4 : i32
    %y = arith.muli %x, %one : i32
    scf.yield %y, %two, %y : i32, i32, i32
  }
  default {
    scf.yield %one, %two, %one : i32, i32, i32
  }
  %both = arith.addi %case#0, %case#2 : i32

  %first = arith.constant 0 : index
  %all = vector.from_elements %count, %total, %last, %ring#0, %once, %case#1, %both, %one : vector<8xi32>
  vector.store %all, %out[%first] : memref<8xi32>, vector<8xi32>
  scf.forall (%i, %j) = (7, 0) to (8, %size) step (4, 1) {
    %x = arith.index_cast %i : index to i32
    memref.store %x, %out[%i] : memref<8xi32>
  }
  return
}
