// RUN: kopt %s | FileCheck %s
// RUN: kopt --mlir-print-op-generic %s | FileCheck --check-prefix=GENERIC %s

// Properties may stand among the attributes, as they did before MLIR had properties.
// CHECK-LABEL: func.func @f(%arg0: i32, %arg1: f32)
// CHECK-NEXT:    arith.cmpi slt, %arg0, %arg0 {note} : i32
// CHECK-NEXT:    arith.negf %arg1 fastmath<fast> : f32
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^bb1,
// CHECK-NEXT:      1: ^bb2(%arg1 : f32),
// CHECK-NEXT:      2: ^bb1
// GENERIC: "arith.cmpi"(%arg0, %arg0) <{predicate = 2 : i64}> {note} : (i32, i32) -> i1
// GENERIC: "cf.switch"(%arg0, %arg1)[^bb1, ^bb2, ^bb1] <{case_operand_segments = array<i32: 1, 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 1>}>
"func.func"() ({
^entry(%i: i32, %f: f32):
  %0 = "arith.cmpi"(%i, %i) {note, predicate = 2} : (i32, i32) -> i1
  %1 = "arith.negf"(%f) <{fastmath = #arith.fastmath<fast>}> : (f32) -> f32
  "cf.switch"(%i, %f)[^a, ^b, ^a] {case_operand_segments = array<i32: 1, 0>, case_values = dense<[1, 2]> : vector<2xi32>,
                                   operandSegmentSizes = array<i32: 1, 0, 1>} : (i32, f32) -> ()
^a:
  "func.return"() : () -> ()
^b(%x: f32):
  "func.return"() : () -> ()
}) {function_type = (i32, f32) -> (), sym_name = "f"} : () -> ()
