// RUN: kopt %s --respell-saturation | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/pairs.toml --device=interp | FileCheck %s --check-prefix=RESULT
// RUN: kopt-run %s --launch=%S/Inputs/pairs.toml --device=interp -p 'builtin.module(respell-saturation)' \
// RUN:   | FileCheck %s --check-prefix=RESULT

// CHECK-LABEL: func.func @saturate
// CHECK-NOT:     arith.select
// RESULT:      differences: i64[5] = [2, 0, 0, 9223372036854775807, 0]
// RESULT-NEXT: same_differences: i64[5] = [2, 0, 0, 9223372036854775807, 0]
// RESULT-NEXT: sums: i64[5] = [12, 12, 10, -1, -1]
// RESULT-NEXT: same_sums: i64[5] = [12, 12, 10, -1, -1]
func.func @saturate(%x: memref<5xi64>, %y: memref<5xi64>, %differences: memref<5xi64>,
    %same_differences: memref<5xi64>, %sums: memref<5xi64>, %same_sums: memref<5xi64>) attributes {gpu.kernel} {
  %zeros = arith.constant 0 : i64
  %ones = arith.constant -1 : i64
  %i = gpu.thread_id x
  %a = memref.load %x[%i] : memref<5xi64>
  %b = memref.load %y[%i] : memref<5xi64>
  %difference = arith.subi %a, %b overflow<nuw> : i64
  %below = arith.cmpi ult, %a, %b : i64
  %0 = arith.select %below, %zeros, %difference : i64
  %not_below = arith.cmpi ule, %b, %a : i64
  %1 = arith.select %not_below, %difference, %zeros : i64
  %sum = arith.addi %a, %b : i64
  %carries = arith.cmpi ugt, %a, %sum : i64
  %2 = arith.select %carries, %ones, %sum : i64
  %fits = arith.cmpi uge, %sum, %a : i64
  %3 = arith.select %fits, %sum, %ones : i64
  memref.store %0, %differences[%i] : memref<5xi64>
  memref.store %1, %same_differences[%i] : memref<5xi64>
  memref.store %2, %sums[%i] : memref<5xi64>
  memref.store %3, %same_sums[%i] : memref<5xi64>
  return
}

// CHECK-LABEL:   func.func @narrow_signed_or_another_bound
// CHECK-COUNT-3:   arith.select
func.func @narrow_signed_or_another_bound(%a: i64, %b: i64, %c: i32, %d: i32) -> (i32, i64, i64) {
  %narrow_zero = arith.constant 0 : i32
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %narrow = arith.subi %c, %d : i32
  %narrow_below = arith.cmpi ult, %c, %d : i32
  %0 = arith.select %narrow_below, %narrow_zero, %narrow : i32
  %difference = arith.subi %a, %b : i64
  %less = arith.cmpi slt, %a, %b : i64
  %1 = arith.select %less, %zero, %difference : i64
  %below = arith.cmpi ult, %a, %b : i64
  %2 = arith.select %below, %one, %difference : i64
  return %0, %1, %2 : i32, i64, i64
}
