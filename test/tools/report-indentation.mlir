// RUN: kopt %s --canonicalize --report=%t.html -o /dev/null
// RUN: sed -E 's,<i class=[a-z]*>|</i>,,g' %t.html | FileCheck %s --implicit-check-not='<del>' --implicit-check-not='<ins>'

// The ops that leave the region are not marked.
// CHECK:      <ins>+0</ins> <del>−3</del>
// CHECK-SAME: <del> %true{{.*}} = arith.constant true
// CHECK-SAME: <del> scf.if
// CHECK-SAME: <span> %{{[0-9]+}} = arith.muli
// CHECK-SAME: <span> gpu.printf
// CHECK-SAME: <del> }
func.func @k(%x: i32) {
  %true = arith.constant true
  scf.if %true {
    %square = arith.muli %x, %x : i32
    gpu.printf "%d", %square : i32
  }
  return
}
