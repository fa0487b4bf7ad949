// REQUIRES: chromium
// RUN: not kopt %s --cse --cse --lower-exceptions --report=%t.report
// RUN: cat %t.report %S/Inputs/report-probe.html > %t.html
// RUN: rm -rf %t.profile
// RUN: %chromium --user-data-dir=%t.profile --window-size=600,800 --dump-dom file://%t.html | FileCheck %s

// CHECK:      passes at first: cse | lower-exceptions{{.*}}
// CHECK-NEXT: all passes: cse | cse | lower-exceptions
// CHECK-NEXT: changed lines at first: 0
// CHECK-NEXT: deleted: %{{[0-9]+}} = arith.andi {{[^|]*}} | return {{[^|]*$}}
// CHECK-NEXT: linked line: [[@LINE+11]] debug.assert %y, "assertion" "&lt;img src=x&gt;"
// CHECK-NEXT: linked back: error:
// CHECK-NEXT: scrolls sideways: false
// CHECK-NEXT: dead links: 0
// CHECK-NEXT: scripts besides this: 0
// CHECK-NEXT: outside resources: 0

func.func @"</pre><script>alert(1)</script>_and_a_name_that_is_much_wider_than_the_window_that_shows_it"(%x: i1, %y: i1) -> (i1, i1) {
  %a = arith.andi %x, %y : i1
  %b = arith.andi %x, %y : i1
  scf.if %x {
    debug.assert %y, "assertion" "<img src=x>"
  }
  return %a, %b : i1, i1
}
