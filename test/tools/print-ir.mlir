// RUN: kopt %s -cse -canonicalize -mlir-print-ir-before=cse -o /dev/null 2>&1 | FileCheck %s --check-prefix=BEFORE
// BEFORE:     IR Dump Before {{.*}} (cse)
// BEFORE-NEXT: func.func @twice
// BEFORE-NOT: (canonicalize)

// RUN: kopt %s -p 'builtin.module(func.func(cse,cse))' --mlir-print-ir-after-all --mlir-print-ir-after-change \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=CHANGE
// CHANGE:      IR Dump After {{.*}} (cse)
// CHANGE-NEXT: func.func @twice
// CHANGE-NOT:  IR Dump

// RUN: kopt %s -p 'builtin.module(func.func(cse))' --mlir-print-ir-after-all --mlir-print-ir-module-scope \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=MODULE
// MODULE:      IR Dump After
// MODULE-NEXT: module {
// MODULE:      @once

// RUN: rm -rf %t && kopt %s -p 'builtin.module(func.func(cse))' --mlir-print-ir-after-all --mlir-print-ir-tree-dir=%t -o /dev/null
// RUN: FileCheck %s --check-prefix=TREE < %t/func_func_twice/0_cse.mlir
// TREE: func.func @twice

// RUN: kopt %s --cse --mlir-timing --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s --check-prefix=TIME
// TIME: Pass statistics report
// TIME: (S) 1
// TIME: Execution time report
// TIME: %)  cse

// RUN: kopt %s --verify-roundtrip | FileCheck %s --check-prefix=TREE

func.func @twice(%x: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %a, %b : i32, i32
}

func.func @once(%x: i32) -> i32 {
  return %x : i32
}
