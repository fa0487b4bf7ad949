// RUN: kopt %s --convert-scf-to-cf --unroll-into-registers=tiles=true | FileCheck %s

!shared = !mem.ptr<workgroup>
!global = !mem.ptr<global>

// CHECK-LABEL:    func.func @tile_and_table
// CHECK:            gpu.barrier
// CHECK-COUNT-16:   mem.load {{.*}} !mem.ptr<workgroup>
// CHECK:            mem.load {{.*}} !mem.ptr<global>
// CHECK-NOT:        mem.load
// CHECK:            return
func.func @tile_and_table(%tile: !shared, %table: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 64 : i64
  %step = arith.constant 4 : i64
  %zero = arith.constant 0.0 : f32
  gpu.barrier
  %first = scf.for %k = %start to %end step %step iter_args(%s = %zero) -> f32 : i64 {
    %at = mem.offset %tile, %k : !shared
    %x = mem.load %at align 4 : !shared -> f32
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %second = scf.for %k = %start to %end step %step iter_args(%s = %first) -> f32 : i64 {
    %at = mem.offset %table, %k : !global
    %x = mem.load %at align 4 : !global -> f32
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %second : f32
}
