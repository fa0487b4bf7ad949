// The exit of the inner loop is the back edge of the one that is staged.

// DEFINE: %{launch} = %S/Inputs/inner-exit.toml
// RUN: kopt %s --target=cuda --specialize=%{launch} --schedule=staged:0 --emit=mlir --remarks -o %t.mlir 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: kopt-run %t.mlir --launch=%{launch} --device=interp | FileCheck %s
// RUN: kopt-run %s --launch=%{launch} --device=interp | FileCheck %s

// REMARK: passes through workgroup memory
// CHECK: 1108, 1108, 1108
func.func @rows(%a: memref<70x40xi32>, %sums: memref<70xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = arith.constant 40 : index
  %zero = arith.constant 0 : i32
  %i = gpu.global_id x
  cf.br ^outer(%c0, %zero : index, i32)
^outer(%k: index, %sum: i32):
  %more = arith.cmpi slt, %k, %columns : index
  cf.cond_br %more, ^body, ^exit
^body:
  %x = memref.load %a[%i, %k] : memref<70x40xi32>
  %start = arith.addi %sum, %x : i32
  %square = arith.muli %x, %x : i32
  %end = arith.index_cast %square : i32 to index
  %k_next = arith.addi %k, %c1 : index
  cf.br ^inner(%k_next, %start : index, i32)
^inner(%j: index, %partial: i32):
  %term = arith.index_cast %j : index to i32
  %greater = arith.addi %partial, %term : i32
  %j_next = arith.addi %j, %c1 : index
  %again = arith.cmpi slt, %j_next, %end : index
  cf.cond_br %again, ^inner(%j_next, %greater : index, i32), ^outer(%k_next, %greater : index, i32)
^exit:
  memref.store %sum, %sums[%i] : memref<70xi32>
  return
}
