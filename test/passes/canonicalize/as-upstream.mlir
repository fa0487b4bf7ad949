// RUN: kopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// The order of constants, flags, and block arguments. The CHECK lines are what mlir-opt 22 prints.

// CHECK-LABEL: func.func @folded_constants(%arg0: i32) -> (i32, i32, i32) {
// CHECK-NEXT:   %c63_i32 = arith.constant 63 : i32
// CHECK-NEXT:   %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT:   %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT:   %0 = arith.muli %arg0, %c3_i32 : i32
// CHECK-NEXT:   %1 = arith.xori %arg0, %c9_i32 : i32
// CHECK-NEXT:   return %0, %c63_i32, %1 : i32, i32, i32
func.func @folded_constants(%arg0: i32) -> (i32, i32, i32) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %0 = arith.addi %c1_i32, %c2_i32 : i32
  %1 = arith.muli %arg0, %0 : i32
  %c7_i32 = arith.constant 7 : i32
  %c9_i32 = arith.constant 9 : i32
  %2 = arith.muli %c7_i32, %c9_i32 : i32
  %3 = arith.xori %arg0, %c9_i32 : i32
  return %1, %2, %3 : i32, i32, i32
}

// CHECK-LABEL: func.func @folded_to_existing_constants(%arg0: i32) -> (i32, i32, i32, i32) {
// CHECK-NEXT:   %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT:   %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT:   %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:   return %c3_i32, %c4_i32, %c5_i32, %c3_i32 : i32, i32, i32, i32
func.func @folded_to_existing_constants(%arg0: i32) -> (i32, i32, i32, i32) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c5_i32 = arith.constant 5 : i32
  %c3_i32 = arith.constant 3 : i32
  %0 = arith.addi %c1_i32, %c2_i32 : i32
  %1 = arith.addi %c2_i32, %c2_i32 : i32
  return %0, %1, %c5_i32, %c3_i32 : i32, i32, i32, i32
}

// CHECK-LABEL: func.func @constants_from_regions(%arg0: i32, %arg1: i1) -> i32 {
// CHECK-NEXT:   %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT:   %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT:   %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   %0 = scf.if %arg1 -> (i32) {
// CHECK-NEXT:     %2 = "t.a"(%c2_i32) : (i32) -> i32
// CHECK-NEXT:     scf.yield %2 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %2 = "t.a"(%c3_i32, %c1_i32) : (i32, i32) -> i32
// CHECK-NEXT:     scf.yield %2 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   %1 = arith.addi %0, %c4_i32 : i32
// CHECK-NEXT:   return %1 : i32
func.func @constants_from_regions(%arg0: i32, %arg1: i1) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.if %arg1 -> (i32) {
    %c2_i32 = arith.constant 2 : i32
    %2 = "t.a"(%c2_i32) : (i32) -> i32
    scf.yield %2 : i32
  } else {
    %c3_i32 = arith.constant 3 : i32
    %2 = "t.a"(%c3_i32, %c1_i32) : (i32, i32) -> i32
    scf.yield %2 : i32
  }
  %c4_i32 = arith.constant 4 : i32
  %1 = arith.addi %0, %c4_i32 : i32
  return %1 : i32
}

// CHECK-LABEL: func.func @flags_that_still_hold(%arg0: i32) -> (i32, i32, i32) {
// CHECK-NEXT:   %c59_i32 = arith.constant 59 : i32
// CHECK-NEXT:   %c25_i32 = arith.constant 25 : i32
// CHECK-NEXT:   %0 = arith.addi %arg0, %c25_i32 overflow<nsw, nuw> : i32
// CHECK-NEXT:   %1 = arith.subi %arg0, %c59_i32 overflow<nsw> : i32
// CHECK-NEXT:   %2 = arith.subi %c59_i32, %arg0 overflow<nsw> : i32
// CHECK-NEXT:   return %0, %1, %2 : i32, i32, i32
func.func @flags_that_still_hold(%arg0: i32) -> (i32, i32, i32) {
  %c17_i32 = arith.constant 17 : i32
  %c42_i32 = arith.constant 42 : i32
  %0 = arith.subi %arg0, %c17_i32 overflow<nsw, nuw> : i32
  %1 = arith.addi %0, %c42_i32 overflow<nsw, nuw> : i32
  %2 = arith.subi %0, %c42_i32 overflow<nsw> : i32
  %3 = arith.subi %c42_i32, %0 overflow<nsw> : i32
  return %1, %2, %3 : i32, i32, i32
}

// CHECK-LABEL: func.func @steady_argument_stays(%arg0: i1, %arg1: i32) {
// CHECK-NEXT:   cf.br ^bb1(%arg1, %arg1 : i32, i32)
// CHECK-NEXT: ^bb1(%0: i32, %1: i32):
// CHECK-NEXT:   "t.a"(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT:   %2 = "t.n"() : () -> i32
// CHECK-NEXT:   cf.cond_br %arg0, ^bb1(%0, %2 : i32, i32), ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   return
func.func @steady_argument_stays(%arg0: i1, %arg1: i32) {
  cf.br ^bb1(%arg1, %arg1 : i32, i32)
^bb1(%0: i32, %1: i32):
  "t.a"(%0, %1) : (i32, i32) -> ()
  %2 = "t.n"() : () -> i32
  cf.cond_br %arg0, ^bb1(%0, %2 : i32, i32), ^bb2
^bb2:
  return
}

// CHECK-LABEL: func.func @empty_block_with_an_unknown_edge(%arg0: i32) -> i32 {
// CHECK-NEXT:   "t.jump"()[^bb1, ^bb2] : () -> ()
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   cf.br ^bb3(%arg0 : i32)
// CHECK-NEXT: ^bb2(%0: i32):
// CHECK-NEXT:   cf.br ^bb3(%0 : i32)
// CHECK-NEXT: ^bb3(%1: i32):
// CHECK-NEXT:   "t.use"(%1) : (i32) -> ()
// CHECK-NEXT:   "t.jump"()[^bb3] : () -> ()
func.func @empty_block_with_an_unknown_edge(%arg0: i32) -> i32 {
  "t.jump"()[^bb1, ^bb2] : () -> ()
^bb1:
  cf.br ^bb2(%arg0 : i32)
^bb2(%0: i32):
  cf.br ^bb3(%0 : i32)
^bb3(%1: i32):
  "t.use"(%1) : (i32) -> ()
  "t.jump"()[^bb3] : () -> ()
}
