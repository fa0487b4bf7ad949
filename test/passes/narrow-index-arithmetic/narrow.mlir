// RUN: kopt %s --narrow-index-arithmetic --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @only_what_fits
// CHECK:         arith.muli {{.*}} overflow<nsw, nuw> : i32
// CHECK:         arith.muli {{.*}} : index
func.func @only_what_fits() -> (index, index) {
  %id = gpu.thread_id x upper_bound 1024
  %small = arith.constant 2099201 : index
  %large = arith.constant 2099203 : index
  %fits = arith.muli %id, %small : index
  %does_not = arith.muli %id, %large : index
  return %fits, %does_not : index, index
}

// CHECK-LABEL: func.func @loop_counter
// CHECK:       ^bb1(%[[I:.*]]: i32):
// CHECK:         arith.cmpi {{.*}} %[[I]], %c1000_i32 : i32
// CHECK:         arith.addi %[[I]], %c3_i32
func.func @loop_counter() -> i64 {
  %c0 = arith.constant 0 : i64
  %c3 = arith.constant 3 : i64
  %n = arith.constant 1000 : i64
  cf.br ^test(%c0 : i64)
^test(%i: i64):
  %go = arith.cmpi slt, %i, %n : i64
  cf.cond_br %go, ^body, ^done
^body:
  %next = arith.addi %i, %c3 : i64
  cf.br ^test(%next : i64)
^done:
  return %i : i64
}
