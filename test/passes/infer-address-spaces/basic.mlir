// RUN: kopt %s --infer-address-spaces | FileCheck %s
!any = !mem.ptr<generic>

// CHECK-LABEL: @round_a_loop
// CHECK: ^bb1(%[[AT:[0-9]+]]: !mem.ptr<global>):
// CHECK: atomic.rmw add %[[AT]]
// CHECK: mem.offset %[[AT]], %arg2 : !mem.ptr<global>
func.func @round_a_loop(%p: !any, %again: i1, %step: i64) attributes {gpu.kernel} {
  cf.br ^loop(%p : !any)
^loop(%at: !any):
  %old = atomic.rmw add %at, %step relaxed device : !any, i64
  %next = mem.offset %at, %step : !any
  cf.cond_br %again, ^loop(%next : !any), ^done
^done:
  return
}

// The pointer that is stored stays generic.
// CHECK-LABEL: @inside_chosen_struct
// CHECK: arith.select {{.*}} : !mem.ptr<param>
// CHECK: mem.store {{.*}} : !mem.ptr<generic>, !mem.ptr<global>
func.func @inside_chosen_struct(%a: !mem.ptr<param>, %b: !mem.ptr<param>, %c: i1) attributes {gpu.kernel} {
  %first = mem.cast %a : !mem.ptr<param> to !any
  %second = mem.cast %b : !mem.ptr<param> to !any
  %chosen = arith.select %c, %first, %second : !any
  %data = mem.load %chosen align 8 : !any -> !any
  mem.store %data, %data align 8 : !any, !any
  return
}

// CHECK-LABEL: @stays_generic
// CHECK-COUNT-3: mem.store {{.*}} !mem.ptr<generic>
func.func @stays_generic(%p: !any, %g: !mem.ptr<global>, %w: !mem.ptr<workgroup>, %c: i1) {
  %global = mem.cast %g : !mem.ptr<global> to !any
  %shared = mem.cast %w : !mem.ptr<workgroup> to !any
  %null = mem.constant 0 : !any
  %either = arith.select %c, %global, %shared : !any
  %maybe = arith.select %c, %null, %shared : !any
  mem.store %c, %p align 1 : i1, !any
  mem.store %c, %either align 1 : i1, !any
  mem.store %c, %maybe align 1 : i1, !any
  return
}
