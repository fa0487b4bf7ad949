// RUN: kopt %s --prefetch-loads --cse | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @small_launch
// CHECK:         %[[FIRST:.*]] = mem.load
// CHECK:         cf.br ^bb1({{.*}}, %[[FIRST]] : i64, f32, f32)
// CHECK:       ^bb1(%[[K:.*]]: i64, %[[S:.*]]: f32, %[[X:.*]]: f32)
// CHECK:         %[[AHEAD:.*]] = arith.select %{{.*}}, %{{.*}}, %[[K]]
// CHECK:         mem.offset %arg0, %[[AHEAD]]
// CHECK:         arith.addf %[[S]], %[[X]]
func.func @small_launch(%a: !global, %out: !global)
    attributes {gpu.kernel, launch.grid_size = array<i32: 10, 1, 1>, launch.block_size = array<i32: 32, 1, 1>} {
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
// CHECK-NOT:     arith.select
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
