// RUN: kopt %s --clean-up | FileCheck %s
// RUN: kopt %s --clean-up=unroll=false | FileCheck %s --check-prefix=ROLLED

!private = !mem.ptr<private>

// A pointer that is kept in a slot walks over an array in another.
// CHECK-LABEL: func.func @array_behind_an_iterator
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1
// CHECK-NEXT: return %[[SUM]]
// ROLLED-NOT: mem.alloca
// ROLLED: cf.cond_br
func.func @array_behind_an_iterator(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c4 = arith.constant 4 : i64
  %array = mem.alloca 8 align 4
  %cursor = mem.alloca 8 align 8
  %second = mem.offset inbounds %array, %c4 : !private
  %end = mem.offset inbounds %second, %c4 : !private
  mem.store %a, %array align 4 : i32, !private
  mem.store %b, %second align 4 : i32, !private
  mem.store %array, %cursor align 8 : !private, !private
  cf.br ^loop(%zero : i32)
^loop(%sum: i32):
  %p = mem.load %cursor align 8 : !private -> !private
  %done = mem.compare eq, %p, %end : !private
  cf.cond_br %done, ^exit, ^body
^body:
  %x = mem.load %p align 4 : !private -> i32
  %next = mem.offset inbounds %p, %c4 : !private
  mem.store %next, %cursor align 8 : !private, !private
  %more = arith.addi %sum, %x : i32
  cf.br ^loop(%more : i32)
^exit:
  return %sum : i32
}
