; RUN: kopt %s --canonicalize | FileCheck %s

; CHECK-LABEL: @first_set_lane
; CHECK-DAG:     %[[TWO:.*]] = arith.constant 2 : i32
; CHECK-DAG:     %[[ALL:.*]] = arith.constant 4 : i64
; CHECK:         return %[[TWO]], %[[ALL]]
define { i32, i64 } @first_set_lane() {
  %some = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> <i1 0, i1 0, i1 1, i1 1>, i1 true)
  %none = call i64 @llvm.experimental.cttz.elts.i64.v4i8(<4 x i8> zeroinitializer, i1 false)
  %first = insertvalue { i32, i64 } poison, i32 %some, 0
  %both = insertvalue { i32, i64 } %first, i64 %none, 1
  ret { i32, i64 } %both
}
