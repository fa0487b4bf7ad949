// RUN: kopt %s --convert-scf-to-cf --unroll-streams=max-bytes=16 --canonicalize | FileCheck %s

!global = !mem.ptr<global>

// The remainder starts at element 1000.
// CHECK-LABEL:   func.func @with_a_remainder
// CHECK-COUNT-4:   mem.load
// CHECK:           arith.cmpi ult, %{{.*}}, %c250_i32
// CHECK-NEXT:      cf.cond_br {{.*}}(%c4000_i64, {{.*}} {target.unroll = 1 : i64}
// CHECK:           mem.load
func.func @with_a_remainder(%a: !global, %out: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 4012 : i64
  %step = arith.constant 4 : i64
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %k = %start to %end step %step iter_args(%s = %zero) -> f32 : i64 {
    %at = mem.offset %a, %k : !global
    %x = mem.load %at align 4 : !global -> f32
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func.func @long_steps
// CHECK-NOT:     target.unroll
func.func @long_steps(%a: !global, %out: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 40000 : i64
  %step = arith.constant 400 : i64
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %k = %start to %end step %step iter_args(%s = %zero) -> f32 : i64 {
    %at = mem.offset %a, %k : !global
    %x = mem.load %at align 4 : !global -> f32
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func.func @store_that_the_load_may_see
// CHECK-NOT:     target.unroll
func.func @store_that_the_load_may_see(%a: !global, %out: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 4000 : i64
  %step = arith.constant 4 : i64
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %k = %start to %end step %step iter_args(%s = %zero) -> f32 : i64 {
    %at = mem.offset %a, %k : !global
    %x = mem.load %at align 4 : !global -> f32
    %next = arith.addf %s, %x : f32
    mem.store %next, %out align 4 : f32, !global
    scf.yield %next : f32
  }
  return %sum : f32
}
