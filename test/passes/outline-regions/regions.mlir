// RUN: kopt %s --outline-regions=size=5 | FileCheck %s

// The loop moves as a whole. It takes %x, and leaves its last product in a slot.
// CHECK:       func.func private @[[PART:kopt.part.[0-9]+]]({{.*}}) -> i32 attributes {no_inline}
// CHECK:       ^[[LOOP:bb[0-9]+]](%{{.*}}: i32):
// CHECK-NEXT:    %[[PRODUCT:.*]] = arith.muli
// CHECK-NEXT:    mem.store %[[PRODUCT]]
// CHECK:         cf.cond_br %{{.*}}, ^[[LOOP]]
// CHECK-LABEL: func.func @large
// CHECK-NOT:     arith.muli
// CHECK:         call @kopt.part
func.func @large(%x: i32) -> i32 {
  cf.br ^loop(%x : i32)
^loop(%y: i32):
  %product = arith.muli %x, %y : i32
  %again = arith.cmpi ult, %product, %x : i32
  cf.cond_br %again, ^loop(%product : i32), ^end
^end:
  %0 = arith.addi %product, %x : i32
  %1 = arith.addi %0, %0 : i32
  %2 = arith.addi %1, %1 : i32
  %3 = arith.addi %2, %2 : i32
  %4 = arith.addi %3, %3 : i32
  %5 = arith.addi %4, %4 : i32
  return %5 : i32
}

// CHECK-LABEL: func.func @small
// CHECK-NOT:     call
func.func @small(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
