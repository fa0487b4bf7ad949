// RUN: kopt %s --hint-occupancy | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @small_launch
// CHECK-SAME:    target.tuning = {nvvm.minctasm = "2"}
func.func @small_launch(%a: !global, %out: !global)
    attributes {gpu.kernel, launch.grid_size = array<i32: 200, 1, 1>, launch.block_size = array<i32: 32, 1, 1>} {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %end = arith.constant 400 : i64
  %zero = arith.constant 0.0 : f32
  cf.br ^loop(%c0, %zero : i64, f32)
^loop(%k: i64, %s: f32):
  %at = mem.offset %a, %k : !global
  %x = mem.load %at align 4 : !global -> f32
  %sum = arith.addf %s, %x : f32
  %next = arith.addi %k, %c4 : i64
  %again = arith.cmpi ult, %next, %end : i64
  cf.cond_br %again, ^loop(%next, %sum : i64, f32), ^done
^done:
  mem.store %sum, %out align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @large_launch
// CHECK-NOT:     target.tuning
func.func @large_launch(%a: !global, %out: !global)
    attributes {gpu.kernel, launch.grid_size = array<i32: 10000, 1, 1>, launch.block_size = array<i32: 32, 1, 1>} {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %end = arith.constant 400 : i64
  %zero = arith.constant 0.0 : f32
  cf.br ^loop(%c0, %zero : i64, f32)
^loop(%k: i64, %s: f32):
  %at = mem.offset %a, %k : !global
  %x = mem.load %at align 4 : !global -> f32
  %sum = arith.addf %s, %x : f32
  %next = arith.addi %k, %c4 : i64
  %again = arith.cmpi ult, %next, %end : i64
  cf.cond_br %again, ^loop(%next, %sum : i64, f32), ^done
^done:
  mem.store %sum, %out align 4 : f32, !global
  return
}

// CHECK-LABEL: func.func @a_row_for_each_work_item
// CHECK-SAME:    target.tuning = {nvvm.minctasm = "16"}
func.func @a_row_for_each_work_item(%a: !global, %out: !global)
    attributes {gpu.kernel, launch.grid_size = array<i32: 10000, 1, 1>, launch.block_size = array<i32: 32, 1, 1>} {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %end = arith.constant 400 : i64
  %zero = arith.constant 0.0 : f32
  %id = gpu.global_id x
  %row = arith.index_cast %id : index to i64
  %bytes = arith.muli %row, %end : i64
  %own = mem.offset %a, %bytes : !global
  cf.br ^loop(%c0, %zero : i64, f32)
^loop(%k: i64, %s: f32):
  %at = mem.offset %own, %k : !global
  %x = mem.load %at align 4 : !global -> f32
  %sum = arith.addf %s, %x : f32
  %next = arith.addi %k, %c4 : i64
  %again = arith.cmpi ult, %next, %end : i64
  cf.cond_br %again, ^loop(%next, %sum : i64, f32), ^done
^done:
  mem.store %sum, %out align 4 : f32, !global
  return
}
