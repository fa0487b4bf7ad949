// A sum into memory along each row is promoted, unrolled, vectorized and prefetched. It reads nothing past the last row.

// DEFINE: %{launch} = %S/Inputs/rows.toml
// RUN: kopt %s --target=cuda --specialize=%{launch} --emit=mlir --remarks -o %t.mlir 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s --input-file=%t.mlir
// RUN: kopt-run %t.mlir --launch=%{launch} --device=interp | FileCheck %s --check-prefix=SUM
// RUN: kopt-run %s --launch=%{launch} --device=interp | FileCheck %s --check-prefix=SUM

// REMARK: stays in a register
// REMARK: start one iteration ahead
// CHECK:  vector<4xi32>
// The sum of 3 * k for k below 1028.
// SUM: 1583634, 1583634, 1583634
func.func @rows(%a: memref<37x1028xi32>, %sums: memref<37xi32>) attributes {gpu.kernel} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 37 : index
  %columns = arith.constant 1028 : index
  %i = gpu.global_id x
  %is_row = arith.cmpi ult, %i, %rows : index
  scf.if %is_row {
    scf.for %k = %c0 to %columns step %c1 {
      %x = memref.load %a[%i, %k] : memref<37x1028xi32>
      %weight = arith.index_cast %k : index to i32
      %term = arith.muli %x, %weight : i32
      %old = memref.load %sums[%i] : memref<37xi32>
      %new = arith.addi %old, %term : i32
      memref.store %new, %sums[%i] : memref<37xi32>
    }
  }
  return
}
