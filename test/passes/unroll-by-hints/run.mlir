// Each iteration runs once and in order: with a remainder, with the test last, and with an induction variable that wraps.

// DEFINE: %{run} = kopt-run --launch=%S/Inputs/run.toml
// RUN: kopt %s --unroll-by-hints -o %t.mlir
// RUN: FileCheck %s --check-prefix=UNROLLED --input-file=%t.mlir
// RUN: %{run} %s --device=interp | FileCheck %s
// RUN: %{run} %t.mlir --device=interp | FileCheck %s
// RUN: %if vulkan %{ %{run} %s --device=vulkan | FileCheck %s %}

// UNROLLED-COUNT-3: {target.unroll = 1 : i64}
// CHECK: 44281, 132854, 18624, 176
func.func @loops(%out: memref<4xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c11 = arith.constant 11 : i32
  %c12 = arith.constant 12 : i32
  cf.br ^tests_first(%c0, %c0 : i32, i32)
^tests_first(%i: i32, %first: i32):
  %i_goes_on = arith.cmpi slt, %i, %c11 : i32
  cf.cond_br %i_goes_on, ^body, ^tests_last(%c0, %c0 : i32, i32)
^body:
  %first_tripled = arith.muli %first, %c3 : i32
  %first_next = arith.addi %first_tripled, %i : i32
  %i_next = arith.addi %i, %c1 : i32
  cf.br ^tests_first(%i_next, %first_next : i32, i32) {target.unroll = 4}

^tests_last(%j: i32, %sum: i32):
  %tripled = arith.muli %sum, %c3 : i32
  %second = arith.addi %tripled, %j : i32
  %j_next = arith.addi %j, %c1 : i32
  %j_goes_on = arith.cmpi ne, %j_next, %c12 : i32
  cf.cond_br %j_goes_on, ^tests_last(%j_next, %second : i32, i32), ^between {target.unroll = 4}

^between:
  %c60 = arith.constant 60 : i32
  %c5 = arith.constant 5 : i32
  %byte_start = arith.constant 0 : i8
  %byte_step = arith.constant 100 : i8
  cf.br ^falls(%c60, %byte_start, %c0, %c1 : i32, i8, i32, i32)
^falls(%k: i32, %byte: i8, %a: i32, %b: i32):
  %wide = arith.extui %byte : i8 to i32
  %k_goes_on = arith.cmpi sgt, %k, %c0 : i32
  cf.cond_br %k_goes_on, ^swap, ^exit
^swap:
  %both = arith.addi %a, %b : i32
  %b_next = arith.addi %both, %wide : i32
  %byte_next = arith.addi %byte, %byte_step : i8
  %k_next = arith.subi %k, %c5 : i32
  cf.br ^falls(%k_next, %byte_next, %b, %b_next : i32, i8, i32, i32) {target.unroll = 5}

^exit:
  %start = arith.constant 0 : index
  %all = vector.from_elements %first, %second, %a, %wide : vector<4xi32>
  vector.store %all, %out[%start] : memref<4xi32>, vector<4xi32>
  return
}
