// RUN: kopt %s --respell-three-way --canonicalize | FileCheck %s
// RUN: kopt-run %s --launch=%S/Inputs/pairs.toml --device=interp | FileCheck %s --check-prefix=RESULT
// RUN: kopt-run %s --launch=%S/Inputs/pairs.toml --device=interp -p 'builtin.module(respell-three-way)' \
// RUN:   | FileCheck %s --check-prefix=RESULT

// CHECK-LABEL: func.func @difference_of_flags
// CHECK-DAG:     arith.cmpi sgt, %arg0, %arg1
// CHECK-DAG:     arith.cmpi sge, %arg0, %arg1
// CHECK-NOT:     arith.cmpi
func.func @difference_of_flags(%a: i64, %b: i64) -> i8 {
  %above = arith.cmpi sgt, %a, %b : i64
  %below = arith.cmpi sgt, %b, %a : i64
  %plus = arith.extui %above : i1 to i8
  %minus = arith.extui %below : i1 to i8
  %order = arith.subi %plus, %minus : i8
  return %order : i8
}

// CHECK-LABEL: func.func @reversed_selects
// CHECK-DAG:     arith.cmpi ugt, %arg1, %arg0
// CHECK-DAG:     arith.cmpi uge, %arg1, %arg0
// CHECK-NOT:     arith.select
func.func @reversed_selects(%a: i64, %b: i64) -> i8 {
  %minus = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %plus = arith.constant 1 : i8
  %equal = arith.cmpi eq, %a, %b : i64
  %below = arith.cmpi ult, %a, %b : i64
  %sign = arith.select %below, %plus, %minus : i8
  %order = arith.select %equal, %zero, %sign : i8
  return %order : i8
}

// CHECK-LABEL: func.func @two_orders_are_left
// CHECK:         arith.cmpi sgt
// CHECK:         arith.cmpi ult
// CHECK-NOT:     arith.addi
func.func @two_orders_are_left(%a: i64, %b: i64) -> i8 {
  %above = arith.cmpi sgt, %a, %b : i64
  %below = arith.cmpi ult, %a, %b : i64
  %plus = arith.extui %above : i1 to i8
  %minus = arith.extui %below : i1 to i8
  %mixed = arith.subi %plus, %minus : i8
  return %mixed : i8
}

// CHECK-LABEL: func.func @compare
// RESULT: signed: i8[4] = [-1, 0, 1, -1]
// RESULT: unsigned: i8[4] = [1, 0, -1, -1]
func.func @compare(%all: memref<4xi64>, %signed: memref<4xi8>, %unsigned: memref<4xi8>) attributes {gpu.kernel} {
  %id = gpu.thread_id x
  %a = memref.load %all[%id] : memref<4xi64>
  %b = arith.constant 5 : i64
  %first = call @difference_of_flags(%a, %b) : (i64, i64) -> i8
  %second = call @reversed_selects(%a, %b) : (i64, i64) -> i8
  memref.store %first, %signed[%id] : memref<4xi8>
  memref.store %second, %unsigned[%id] : memref<4xi8>
  return
}
