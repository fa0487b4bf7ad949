// Instrumentation sees the passes that clean-up stands for, and the result is the same when it does.

// RUN: kopt %s --clean-up -o %t.plain
// RUN: kopt %s --clean-up --mlir-print-ir-after-change -o %t.ordered 2>&1 | FileCheck %s
// RUN: kopt %s --clean-up --mlir-print-ir-after-change --mlir-print-ir-module-scope -o %t.lockstep 2>&1 | FileCheck %s
// RUN: cmp %t.plain %t.ordered && cmp %t.plain %t.lockstep
// CHECK: IR Dump After CSE (cse)
// CHECK: IR Dump After Combine (combine)
// CHECK: IR Dump After CleanUp (clean-up)

// One iteration leaves the work that `combine` makes for `cse`.
// RUN: kopt %s -p 'builtin.module(repeat{max=1}(cse,combine))' | grep -c arith.muli | grep 2
// RUN: kopt %s -p 'builtin.module(repeat(cse,combine))' --dump-pass-pipeline 2>&1 | FileCheck %s --check-prefix=REPEAT
// REPEAT:     builtin.module(repeat(cse,combine))
// REPEAT:     arith.muli
// REPEAT-NOT: arith.muli

// RUN: not kopt %s -p 'builtin.module(repeat(inline))' 2>&1 | FileCheck %s --check-prefix=MODULE
// MODULE: 'repeat' takes only passes that run on functions

func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %a = arith.xori %x, %y : i32
  %b = arith.xori %x, %y : i32
  %zero = arith.subi %a, %b : i32
  %same = arith.addi %x, %zero : i32
  %p = arith.muli %x, %y : i32
  %q = arith.muli %same, %y : i32
  return %p, %q : i32, i32
}
