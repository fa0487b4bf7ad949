// RUN: kopt %s --jam-work-items | FileCheck %s

!global = !mem.ptr<global>

// One inner loop with one load; the branch that differs runs once for each.
// CHECK-LABEL:   func.func @lockstep
// CHECK:           mem.load
// CHECK-NEXT:      arith.muli
// CHECK-NEXT:      arith.muli
// CHECK-COUNT-2:   atomic.rmw
// CHECK-NOT:       launch.independent
func.func @lockstep(%a: !global, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  cf.br ^item(%c0 : i64)
^item(%c: i64):
  cf.br ^inner(%c0, %c : i64, i64)
^inner(%k: i64, %s: i64):
  %x = mem.load %a align 8 : !global -> i64
  %sum = arith.muli %s, %x : i64
  %next = arith.addi %k, %c1 : i64
  %again = arith.cmpi slt, %next, %n : i64
  cf.cond_br %again, ^inner(%next, %sum : i64, i64), ^test
^test:
  %wanted = arith.cmpi sgt, %sum, %n : i64
  cf.cond_br %wanted, ^count, ^latch
^count:
  %old = atomic.rmw add %a, %c1 relaxed device : !global, i64
  cf.br ^latch
^latch:
  %d = arith.addi %c, %c1 : i64
  %more = arith.cmpi ult, %d, %c2 : i64
  cf.cond_br %more, ^item(%d : i64), ^done {launch.independent}
^done:
  return
}

// CHECK-LABEL: func.func @trip_counts_differ
// CHECK:         launch.independent
func.func @trip_counts_differ(%a: !global, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  cf.br ^item(%c0 : i64)
^item(%c: i64):
  cf.br ^inner(%c0, %c : i64, i64)
^inner(%k: i64, %s: i64):
  %x = mem.load %a align 8 : !global -> i64
  %sum = arith.muli %s, %x : i64
  %next = arith.addi %k, %c1 : i64
  %again = arith.cmpi slt, %next, %sum : i64
  cf.cond_br %again, ^inner(%next, %sum : i64, i64), ^test
^test:
  %wanted = arith.cmpi sgt, %sum, %n : i64
  cf.cond_br %wanted, ^count, ^latch
^count:
  %old = atomic.rmw add %a, %c1 relaxed device : !global, i64
  cf.br ^latch
^latch:
  %d = arith.addi %c, %c1 : i64
  %more = arith.cmpi ult, %d, %c2 : i64
  cf.cond_br %more, ^item(%d : i64), ^done {launch.independent}
^done:
  return
}

// CHECK-LABEL: func.func @not_marked
// CHECK:         arith.muli
// CHECK-NOT:     arith.muli
func.func @not_marked(%a: !global, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  cf.br ^item(%c0 : i64)
^item(%c: i64):
  cf.br ^inner(%c0, %c : i64, i64)
^inner(%k: i64, %s: i64):
  %x = mem.load %a align 8 : !global -> i64
  %sum = arith.muli %s, %x : i64
  %next = arith.addi %k, %c1 : i64
  %again = arith.cmpi slt, %next, %n : i64
  cf.cond_br %again, ^inner(%next, %sum : i64, i64), ^test
^test:
  %wanted = arith.cmpi sgt, %sum, %n : i64
  cf.cond_br %wanted, ^count, ^latch
^count:
  %old = atomic.rmw add %a, %c1 relaxed device : !global, i64
  cf.br ^latch
^latch:
  %d = arith.addi %c, %c1 : i64
  %more = arith.cmpi ult, %d, %c2 : i64
  cf.cond_br %more, ^item(%d : i64), ^done
^done:
  return
}
