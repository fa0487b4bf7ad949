// RUN: kopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @only_what_may_fail_stays
// CHECK-NEXT: debug.assert %arg0, "bounds" "open"
// CHECK-NEXT: return
func.func @only_what_may_fail_stays(%open: i1) {
  %true = arith.constant true
  debug.value #debug.variable<"open", line = 3> = %open : i1
  debug.assume %true
  debug.assert %true, "bounds" "settled"
  debug.assert %open, "bounds" "open"
  return
}
