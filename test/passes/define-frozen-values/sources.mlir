// RUN: kopt %s --define-frozen-values | FileCheck %s

// CHECK-LABEL: func.func @only_frozen_shifts_wrap
// CHECK:         %[[AMOUNT:.*]] = arith.andi %arg1, %c31_i32
// CHECK-NEXT:    arith.shli %arg0, %[[AMOUNT]]
// CHECK-NEXT:    arith.shrui %arg0, %arg1
func.func @only_frozen_shifts_wrap(%x: i32, %n: i32) -> (i32, i32) {
  %left = arith.shli %x, %n : i32
  %right = arith.shrui %x, %n : i32
  %sum = arith.addi %left, %x : i32
  cf.br ^next(%sum : i32)
^next(%passed: i32):
  %fixed = num.freeze %passed : i32
  return %fixed, %right : i32, i32
}

// CHECK-LABEL: func.func @conversion_gets_a_float_that_fits
// CHECK-DAG:     %[[LEAST:.*]] = arith.constant -1.280000e+02
// CHECK-DAG:     %[[END:.*]] = arith.constant 1.280000e+02
// CHECK:         arith.cmpf ogt, %arg0, %[[LEAST]]
// CHECK:         arith.cmpf olt, %arg0, %[[END]]
// CHECK:         %[[FITS:.*]] = arith.select %{{.*}}, %arg0, %[[LEAST]]
// CHECK:         arith.fptosi %[[FITS]]
func.func @conversion_gets_a_float_that_fits(%x: f32) -> i8 {
  %whole = arith.fptosi %x : f32 to i8
  %fixed = num.freeze %whole : i8
  return %fixed : i8
}

// CHECK-LABEL: func.func @offset_may_leave_its_object
// CHECK-NEXT:    mem.offset %arg0
func.func @offset_may_leave_its_object(%p: !mem.ptr<global>, %n: i64) -> !mem.ptr<global> {
  %q = mem.offset inbounds %p, %n : !mem.ptr<global>
  %fixed = num.freeze %q : !mem.ptr<global>
  return %fixed : !mem.ptr<global>
}

// CHECK-LABEL: func.func @slice_follows_earlier_stores
// CHECK:         arith.andi
// CHECK-NEXT:    arith.shli
// CHECK-NOT:     arith.andi
func.func @slice_follows_earlier_stores(%p: !mem.ptr<global>, %n: i32) {
  %before = arith.shli %n, %n : i32
  mem.store %before, %p align 4 : i32, !mem.ptr<global>
  %loaded = mem.load %p align 4 : !mem.ptr<global> -> i32
  %fixed = num.freeze %loaded : i32
  %after = arith.shrui %fixed, %n : i32
  mem.store %after, %p align 4 : i32, !mem.ptr<global>
  return
}

// CHECK-LABEL: func.func @only_the_slot_that_is_read_is_cleared
// CHECK:         %[[READ:.*]] = mem.alloca 64
// CHECK:         %[[WORD:.*]] = mem.offset inbounds %[[READ]]
// CHECK-NEXT:    mem.store %c0_i32, %[[WORD]]
// CHECK-NOT:     mem.store
func.func @only_the_slot_that_is_read_is_cleared(%at: i64) -> i32 {
  %read = mem.alloca 64 align 4
  %other = mem.alloca 32 align 4
  %p = mem.offset inbounds %read, %at : !mem.ptr<private>
  %loaded = mem.load %p align 4 : !mem.ptr<private> -> i32
  %fixed = num.freeze %loaded : i32
  return %fixed : i32
}
