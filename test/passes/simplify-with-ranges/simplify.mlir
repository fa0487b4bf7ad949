// RUN: kopt %s --simplify-with-ranges | FileCheck %s

// CHECK-LABEL: func.func @bounds_check
// CHECK:         %[[ALWAYS:.*]] = arith.constant true
// CHECK:         %[[MAYBE:.*]] = arith.cmpi ult
// CHECK:         return %[[ALWAYS]], %[[MAYBE]]
func.func @bounds_check() -> (i1, i1) {
  %id = gpu.thread_id x upper_bound 64
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %always = arith.cmpi ult, %id, %c64 : index
  %maybe = arith.cmpi ult, %id, %c63 : index
  return %always, %maybe : i1, i1
}

// CHECK-LABEL: func.func @only_guarded_code_is_simplified
// CHECK:         arith.remui
// CHECK:         arith.addi {{.*}} overflow<nsw, nuw>
// CHECK:         arith.remsi
// CHECK:         arith.addi %arg0, %c10_i32 : i32
func.func @only_guarded_code_is_simplified(%i: i32) -> (i32, i32) {
  %c10 = arith.constant 10 : i32
  %three = arith.constant 3 : i32
  %inside = arith.cmpi ult, %i, %c10 : i32
  cf.cond_br %inside, ^inside, ^outside
^inside:
  %a = arith.remsi %i, %three : i32
  %b = arith.addi %i, %c10 : i32
  return %a, %b : i32, i32
^outside:
  %c = arith.remsi %i, %three : i32
  %d = arith.addi %i, %c10 : i32
  return %c, %d : i32, i32
}

// CHECK-LABEL: func.func @grid_stride_loop_is_counted
// CHECK:       ^bb1(%{{.*}}: index, %[[ROUND:.*]]: i32):
// CHECK:         %[[GO:.*]] = arith.cmpi slt, %[[ROUND]], %c4_i32
// CHECK:         cf.cond_br %[[GO]]
func.func @grid_stride_loop_is_counted() {
  %id = gpu.thread_id x upper_bound 64
  %c64 = arith.constant 64 : index
  %n = arith.constant 256 : index
  cf.br ^test(%id : index)
^test(%i: index):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^body, ^done
^body:
  %next = arith.addi %i, %c64 : index
  cf.br ^test(%next : index)
^done:
  return
}

// CHECK-LABEL: func.func @ragged_loop_is_not
// CHECK:       ^bb1(%{{[^:]*}}: index):
func.func @ragged_loop_is_not() {
  %id = gpu.thread_id x upper_bound 64
  %c64 = arith.constant 64 : index
  %n = arith.constant 255 : index
  cf.br ^test(%id : index)
^test(%i: index):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^body, ^done
^body:
  %next = arith.addi %i, %c64 : index
  cf.br ^test(%next : index)
^done:
  return
}

// CHECK-LABEL: func.func @clamps_and_wraps_that_never_act
// CHECK:         %[[ID:.*]] = gpu.thread_id
// CHECK:         %[[UP:.*]] = arith.addi
// CHECK:         %[[WRAPPED:.*]] = arith.subi %[[UP]], %c64
// CHECK:         %[[MAY_ACT:.*]] = arith.minsi
// CHECK:         return %[[ID]], %[[WRAPPED]], %[[MAY_ACT]]
func.func @clamps_and_wraps_that_never_act() -> (index, index, index) {
  %id = gpu.thread_id x upper_bound 64
  %c62 = arith.constant 62 : index
  %c64 = arith.constant 64 : index
  %clamped = arith.minsi %id, %c64 : index
  %up = arith.addi %id, %c64 : index
  %wrapped = arith.remsi %up, %c64 : index
  %may_act = arith.minsi %id, %c62 : index
  return %clamped, %wrapped, %may_act : index, index, index
}

// The trip count bounds both variables, although the test is `ne` and looks at only one.
// CHECK-LABEL: func.func @induction_variables_are_bounded
// CHECK:         return %true, %{{[0-9]+}}
func.func @induction_variables_are_bounded() -> (i1, i1) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %c9 = arith.constant 9 : i64
  %c32 = arith.constant 32 : i64
  cf.br ^loop(%c1, %c0 : i64, i64)
^loop(%i: i64, %j: i64):
  %at_most = arith.cmpi ule, %j, %c32 : i64
  %below = arith.cmpi ult, %j, %c32 : i64
  %next_i = arith.addi %i, %c1 : i64
  %next_j = arith.addi %j, %c4 : i64
  %is_last = arith.cmpi eq, %i, %c9 : i64
  cf.cond_br %is_last, ^done, ^loop(%next_i, %next_j : i64, i64)
^done:
  return %at_most, %below : i1, i1
}
