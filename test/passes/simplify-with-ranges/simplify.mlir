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
  %inside = arith.cmpi ult, %i, %c10 : i32
  cf.cond_br %inside, ^inside, ^outside
^inside:
  %a = arith.remsi %i, %c10 : i32
  %b = arith.addi %i, %c10 : i32
  return %a, %b : i32, i32
^outside:
  %c = arith.remsi %i, %c10 : i32
  %d = arith.addi %i, %c10 : i32
  return %c, %d : i32, i32
}

// CHECK-LABEL: func.func @grid_stride_loop_is_counted
// CHECK:       ^bb1(%{{.*}}: index, %[[ROUND:.*]]: i32):
// CHECK:         %[[GO:.*]] = arith.cmpi ult, %[[ROUND]], %c4_i32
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
