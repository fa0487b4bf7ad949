// RUN: kopt %s --lower-assertions | FileCheck %s

// CHECK-LABEL: func.func @keeps_the_message
// CHECK-NEXT:    debug.assert %arg0, "assertion" "too large"
// CHECK-NEXT:    debug.assert %arg0, "bounds" "mine"
func.func @keeps_the_message(%ok: i1) {
  cf.assert %ok, "too large"
  debug.assert %ok, "bounds" "mine"
  return
}
