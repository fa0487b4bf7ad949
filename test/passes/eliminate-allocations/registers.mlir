// RUN: kopt %s --eliminate-allocations | FileCheck %s --implicit-check-not=mem.new --implicit-check-not=mem.alloca

!ref = !mem.ptr<generic>

// CHECK-LABEL: func.func @nested
// CHECK:         return %arg0
func.func @nested(%x: i32) -> i32 {
  %size = arith.constant 8 : i64
  %outer = mem.new %size
  %inner = mem.new %size
  atomic.store %inner, %outer release device : !ref, !ref
  mem.store %x, %inner align 4 : i32, !ref
  %again = mem.load %outer align 8 : !ref -> !ref
  %y = mem.load %again align 4 : !ref -> i32
  return %y : i32
}

// CHECK-LABEL: func.func @written_through_a_select
// CHECK:         %[[FIRST:.*]] = arith.select %{{.*}} : i32
// CHECK:         return %[[FIRST]]
func.func @written_through_a_select(%c: i1, %x: i32, %y: i32) -> i32 {
  %size = arith.constant 4 : i64
  %first = mem.new %size
  %second = mem.new %size
  mem.store %x, %first align 4 : i32, !ref
  %either = arith.select %c, %first, %second : !ref
  mem.store %y, %either align 4 : i32, !ref
  %z = mem.load %first align 4 : !ref -> i32
  return %z : i32
}

// CHECK-LABEL: func.func @boxed_or_null
func.func @boxed_or_null(%c: i1, %x: i32, %default: i32) -> i32 {
  %size = arith.constant 4 : i64
  %null = mem.constant 0 : !ref
  cf.cond_br %c, ^box, ^test(%null : !ref)
^box:
  %box = mem.new %size
  mem.store %x, %box align 4 : i32, !ref
  cf.br ^test(%box : !ref)
^test(%value: !ref):
  %is_null = mem.compare eq, %value, %null : !ref
  cf.cond_br %is_null, ^done(%default : i32), ^unbox
^unbox:
  %y = mem.load %value align 4 : !ref -> i32
  cf.br ^done(%y : i32)
^done(%result: i32):
  return %result : i32
}

// The old object is read before the new one is made, and each round has its own container.
// CHECK-LABEL: func.func @carried_round_a_loop
func.func @carried_round_a_loop(%start: i32, %limit: i32) -> i32 {
  %size = arith.constant 8 : i64
  %first = mem.new %size
  mem.store %start, %first align 4 : i32, !ref
  cf.br ^loop(%first : !ref)
^loop(%old: !ref):
  %x = mem.load %old align 4 : !ref -> i32
  %next = arith.muli %x, %start : i32
  %holder = mem.new %size
  %new = mem.new %size
  mem.store %new, %holder align 8 : !ref, !ref
  mem.store %next, %new align 4 : i32, !ref
  %held = mem.load %holder align 8 : !ref -> !ref
  %more = arith.cmpi slt, %next, %limit : i32
  cf.cond_br %more, ^loop(%held : !ref), ^done
^done:
  return %x : i32
}
