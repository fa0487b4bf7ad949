// RUN: kopt %s --cse --cse --report=%t.html -o /dev/null
// RUN: sed -E 's,<i class=[a-z]*>|</i>,,g' %t.html \
// RUN:   | FileCheck %s --implicit-check-not='<script' --implicit-check-not='<del>' --implicit-check-not='<ins>'
// RUN: FileCheck %s --check-prefix=COLOUR < %t.html

// COLOUR: <i class=val>%{{[0-9]+}}</i> = <i class=op>arith.andi</i> <i class=val>{{.*}} : <i class=ty>i32</i>

// CHECK: 2 passes</a> took {{.*}} ms, and turned 12 ops into 10.

// Only the erased ops and their users are marked, although the printer renumbers all that follows them.
// CHECK:      <summary class="row changed"><code>cse<small></small></code>
// CHECK-SAME: <ins>+2</ins> <del>−4</del></span><span>12 → 10</span>
// CHECK-SAME: <b>@k</b>
// CHECK-SAME: <span> %[[A:[0-9]+]] = arith.andi
// CHECK-SAME: <del> %[[B:[0-9]+]] = arith.andi
// CHECK-SAME: <del> %{{[0-9]+}} = arith.xori %[[A]], %[[B]] :
// CHECK-SAME: <ins> %{{[0-9]+}} = arith.xori %[[A]], %[[A]] :
// CHECK-SAME: &quot;&lt;script&gt;%d&quot;
// CHECK-SAME: <del> %{{[0-9]+}} = arith.andi
// CHECK-SAME: <del> gpu.printf
// CHECK-SAME: <ins> gpu.printf
// CHECK:      <div class="row same"><code>cse<small></small></code>
// CHECK:      builtin.module(cse,cse)

// RUN: echo 'func.func @' | not kopt --cse --report=%t.html
// RUN: FileCheck %s --check-prefix=UNREAD < %t.html
// UNREAD: No pass ran.
// UNREAD: <b>error:</b>

func.func @k(%x: i32, %y: i32) {
  %a = arith.andi %x, %y : i32
  %b = arith.andi %x, %y : i32
  %c = arith.xori %a, %b : i32
  gpu.printf "<script>%d", %c : i32
  %d = arith.muli %c, %x : i32
  %e = arith.subi %d, %y : i32
  gpu.printf "%d", %e : i32
  %f = arith.andi %x, %y : i32
  gpu.printf "%d", %f : i32
  gpu.printf "%d", %d : i32
  return
}
