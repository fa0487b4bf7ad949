// RUN: kopt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s
// RUN: kopt --allow-unregistered-dialect --mlir-print-debuginfo %s > %t
// RUN: FileCheck --check-prefix=ALIAS %s < %t
// RUN: kopt --allow-unregistered-dialect --mlir-print-debuginfo %t | diff - %t

// An argument's location is defined before the ops, and an op's after them.
// ALIAS:      #loc[[ARG:[0-9]+]] = loc("x")
// ALIAS-NEXT: module {
// ALIAS:      "t.late"() : () -> () loc(#loc[[CALL:[0-9]+]])
// ALIAS:      #loc[[CALL]] = loc(callsite(#loc{{[0-9]+}} at #loc[[ARG]]))

// CHECK: func.func @f(%arg0: i32 loc("x"))
func.func @f(%x: i32 loc("x")) {
  // CHECK-NEXT: loc("{{.*}}locations.mlir":[[@LINE+1]]:8)
  %0 = "t.here"() : () -> i32
  // CHECK-NEXT: loc("a.jl":1:2 to 3:4)
  "t.range"() : () -> () loc("a.jl":1:2 to 3:4)
  // CHECK-NEXT: loc(fused["a", "b":7:0, "c"])
  "t.fused"() : () -> () loc(fused["a", unknown, fused["b":7, "a"], "c"])
  // CHECK-NEXT: loc(fused<"scope">["f"("b":1:1 to :9)])
  "t.scoped"() : () -> () loc(fused<"scope">["f"("b":1:1 to 1:9)])
  // CHECK-NEXT: loc(callsite("a.jl":5:1 at "x"))
  "t.late"() : () -> () loc(#call)
  // CHECK-NEXT: return loc(unknown)
  return loc(unknown)
}
// This is a comment, and #call = loc("no definition").
#callee = loc("a.jl":5:1)
#call = loc(callsite(#callee at "x"))
