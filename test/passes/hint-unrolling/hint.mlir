// RUN: kopt %s --convert-scf-to-cf --hint-unrolling | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL: func.func @sum_is_unrolled_by_a_divisor
// CHECK:         cf.br {{.*}} {target.unroll = 10 : i64}
func.func @sum_is_unrolled_by_a_divisor(%p: !global, %zero: f32) -> f32 {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %end = arith.constant 400 : i64
  %sum = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %zero) -> f32 : i64 {
    %at = mem.offset %p, %i : !global
    %x = mem.load %at align 4 : !global -> f32
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func.func @copy_is_interleaved_if_counted
// CHECK:         cf.br {{.*}} {target.interleave = 4 : i64, target.unroll = 1 : i64}
// CHECK-NOT:     target.
func.func @copy_is_interleaved_if_counted(%p: !global, %q: !global, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c4 = arith.constant 4 : i64
  %end = arith.constant 400 : i64
  scf.for %i = %c0 to %end step %c4 : i64 {
    %at = mem.offset %p, %i : !global
    %x = mem.load %at align 4 : !global -> f32
    mem.store %x, %q align 4 : f32, !global
  }
  scf.for %i = %c0 to %n step %c4 : i64 {
    %at = mem.offset %p, %i : !global
    %x = mem.load %at align 4 : !global -> f32
    mem.store %x, %q align 4 : f32, !global
  }
  return
}
