// RUN: kopt --allow-unregistered-dialect %s | FileCheck %s
// RUN: kopt --allow-unregistered-dialect --mlir-print-op-generic %s | FileCheck --check-prefix=GENERIC %s

// A hint that is taken gets a suffix, and sibling regions use the same names again.
// CHECK-LABEL: func.func @hints(%arg0: i1)
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c0_0 = arith.constant 0 : index
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      %cst = arith.constant
// CHECK-NEXT:      %c0_1 = arith.constant
// CHECK-NEXT:    } else {
// CHECK-NEXT:      %cst = arith.constant
// CHECK-NEXT:    }
// GENERIC:      ^bb0(%arg0: i1):
// GENERIC-NEXT:   %2 = "arith.constant"
func.func @hints(%flag: i1) {
  %a = arith.constant 0 : index
  %b = arith.constant 0 : index
  scf.if %flag {
    %c = arith.constant 1.0 : f32
    %a_rather_long_name = arith.constant 0 : index
  } else {
    %c = arith.constant 1.0 : f32
  }
  return
}

// Values and blocks may be used before they are defined.
// CHECK-LABEL: func.func @blocks
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb1(%0: i8):  // 2 preds: ^bb2, ^bb2
// CHECK-NEXT:    return %1#1 : i8
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %1:3 = "t.op"()
// CHECK-NEXT:    cf.cond_br %1#2, ^bb1(%1#0 : i8), ^bb1(%1#1 : i8)
// CHECK-NEXT:  ^bb3:  // no predecessors
// GENERIC: "cf.cond_br"(%1#2, %1#0, %1#1)[^bb1, ^bb1] <{operandSegmentSizes = array<i32: 1, 1, 1>}>
func.func @blocks() -> i8 {
  cf.br ^define
^use(%unused: i8):
  return %pair#1 : i8
^define:
  %pair:2, %flag = "t.op"() : () -> (i8, i8, i1)
  cf.cond_br %flag, ^use(%pair : i8), ^use(%pair#1 : i8)
^dead:
  cf.br ^define2
^define2:
  ub.unreachable
}
