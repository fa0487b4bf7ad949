// RUN: kopt %s --convert-scf-to-cf --unroll-into-registers | FileCheck %s

!global = !mem.ptr<global>

// CHECK-LABEL:    func.func @short
// CHECK-COUNT-34:   mem.load
// CHECK-NEXT:       arith.addf
// CHECK-NEXT:       return
func.func @short(%a: !global, %out: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 136 : i64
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

// CHECK-LABEL: func.func @long
// CHECK:         cf.cond_br
func.func @long(%a: !global, %out: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 260 : i64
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

// CHECK-LABEL: func.func @writes
// CHECK:         cf.cond_br
func.func @writes(%a: !global, %out: !global) -> f32 {
  %start = arith.constant 0 : i64
  %end = arith.constant 136 : i64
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
