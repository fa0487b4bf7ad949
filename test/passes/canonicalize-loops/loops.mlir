// RUN: kopt %s --canonicalize-loops | FileCheck %s

// CHECK-LABEL: func.func @two_ways_in_and_two_latches
// CHECK:         cf.cond_br %arg0, ^[[PRE:bb[0-9]+]](%arg1 : i32), ^[[PRE]](%arg2 : i32)
// CHECK:       ^[[PRE]](
// CHECK-NEXT:    cf.br ^[[HEADER:bb[0-9]+]](
// CHECK:       ^[[HEADER]]({{.*}} 2 preds
// CHECK:         cf.br ^[[HEADER]]({{.*}}) {target.unroll = 2 : i64}
func.func @two_ways_in_and_two_latches(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^header(%a : i32), ^header(%b : i32)
^header(%i: i32):
  cf.cond_br %c, ^header(%a : i32), ^rest
^rest:
  cf.cond_br %c, ^header(%b : i32), ^done {target.unroll = 2 : i64}
^done:
  return
}

// CHECK-LABEL: func.func @latches_around_a_barrier_stay
// CHECK:       ^bb1: // 3 preds
func.func @latches_around_a_barrier_stay(%c: i1) {
  cf.br ^header
^header:
  cf.cond_br %c, ^header, ^rest
^rest:
  gpu.barrier
  cf.cond_br %c, ^header, ^done
^done:
  return
}
