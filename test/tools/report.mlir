// RUN: not kopt %s --cse --strip-debuginfo --cse --report=%t.html --lower-exceptions
// RUN: FileCheck %s --implicit-check-not='<script' < %t.html
// RUN: not kopt %s --lower-exceptions --report=%t.html
// RUN: FileCheck %s --check-prefix=LINK < %t.html

// CHECK: <b>error:</b>
// CHECK: <summary class="row changed"><code>cse</code><span>8 → 7 ops</span>
// CHECK-SAME: <del>-{{ +}}%1 = arith.andi
// CHECK: <div class="row same"><code>cse</code>
// CHECK: <div class="row failed"><code>lower-exceptions</code>
// CHECK: &lt;script&gt;

// LINK: <a href="#s0-21">{{.*}}report.mlir:21:5</a>
// LINK: <span id=s0-21>

func.func @k(%x: i1, %y: i1) -> (i1, i1) {
  %a = arith.andi %x, %y : i1
  %b = arith.andi %x, %y : i1
  gpu.printf "<script>alert(1)</script>"
  scf.if %x {
    debug.assert %y, "assertion" ""
  }
  return %a, %b : i1, i1
}
