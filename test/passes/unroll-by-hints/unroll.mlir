// RUN: kopt %s --unroll-by-hints | FileCheck %s
// RUN: kopt %s --unroll-by-hints=threshold=8 | FileCheck %s --check-prefix=LIMITED

// LIMITED-NOT: target.unroll = 1 :

func.func private @use(i32)

// Two iterations of four, and the loop itself from 8 on.
// CHECK-LABEL:   func.func @with_a_remainder
// CHECK-COUNT-4:   call @use
// CHECK-NOT:       call @use
// CHECK:           %[[TWO:.*]] = arith.constant 2 : i32
// CHECK-NEXT:      arith.cmpi ult, %{{.*}}, %[[TWO]]
// CHECK-NEXT:      cf.cond_br {{.*}} {target.unroll = 1 : i64}
// CHECK:           arith.constant 8 : i32
// CHECK:           call @use
// CHECK-NOT:       {{call @use|target.unroll}}
func.func @with_a_remainder() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.constant 11 : i32
  cf.br ^header(%c0 : i32)
^header(%i: i32):
  %more = arith.cmpi slt, %i, %end : i32
  cf.cond_br %more, ^body, ^exit
^body:
  func.call @use(%i) : (i32) -> ()
  %next = arith.addi %i, %c1 : i32
  cf.br ^header(%next : i32) {target.unroll = 4}
^exit:
  return
}

// CHECK-LABEL:   func.func @interleaved
// CHECK-COUNT-3:   call @use
// CHECK-NOT:       call @use
// CHECK:           {target.unroll = 1 : i64}
// CHECK:           call @use
// CHECK-NOT:       target.interleave
func.func @interleaved() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.constant 12 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  func.call @use(%i) : (i32) -> ()
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi ne, %next, %end : i32
  cf.cond_br %more, ^loop(%next : i32), ^exit {target.interleave = 3}
^exit:
  return
}

// CHECK-LABEL: func.func @unknown_trip_count
// CHECK-NOT:     target.unroll = 1
// CHECK:         {target.unroll = 4 : i64}
func.func @unknown_trip_count(%end: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %end : i32
  cf.cond_br %more, ^loop(%next : i32), ^exit {target.unroll = 4}
^exit:
  return
}

// CHECK-LABEL: func.func @too_short
// CHECK-NOT:     target.unroll = 1
// CHECK:         {target.unroll = 4 : i64}
func.func @too_short() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.constant 3 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %end : i32
  cf.cond_br %more, ^loop(%next : i32), ^exit {target.unroll = 4}
^exit:
  return
}

// CHECK-LABEL: func.func @with_a_branch
// CHECK-NOT:     target.unroll = 1
// CHECK:         {target.unroll = 4 : i64}
func.func @with_a_branch(%wanted: i1) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.constant 100 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  cf.cond_br %wanted, ^work, ^latch
^work:
  func.call @use(%i) : (i32) -> ()
  cf.br ^latch
^latch:
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %end : i32
  cf.cond_br %more, ^loop(%next : i32), ^exit {target.unroll = 4}
^exit:
  return
}

// CHECK-LABEL: func.func @with_a_stack_slot
// CHECK:         mem.alloca
// CHECK-NOT:     mem.alloca
// CHECK:         {target.unroll = 4 : i64}
func.func @with_a_stack_slot() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = arith.constant 100 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %slot = mem.alloca 4 align 4
  mem.store %i, %slot align 4 : i32, !mem.ptr<private>
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %end : i32
  cf.cond_br %more, ^loop(%next : i32), ^exit {target.unroll = 4}
^exit:
  return
}
