// RUN: kopt %s --structurize | FileCheck %s --implicit-check-not=" cf."
// RUN: kopt %s --structurize=only-irreducible=true | FileCheck %s --check-prefix=ONLY

// CHECK-LABEL: func.func @diamond_needs_no_guard
// CHECK-NOT:     arith.cmpi
// CHECK:         scf.if
// CHECK:         } else {
// CHECK-NOT:     scf.if
// CHECK:         return
// ONLY-LABEL:  func.func @diamond_needs_no_guard
// ONLY-NEXT:     cf.cond_br
func.func @diamond_needs_no_guard(%c: i1, %a: f32, %b: f32) -> f32 {
  cf.cond_br %c, ^join(%a : f32), ^join(%b : f32)
^join(%x: f32):
  return %x : f32
}

// The paths meet before the barrier, although their post-dominator comes after it.
// CHECK-LABEL: func.func @meets_before_the_barrier
// CHECK:         scf.if %arg0
// CHECK:           scf.if %arg1
// CHECK:         %[[WANTED:.*]] = arith.cmpi eq
// CHECK-NEXT:    scf.if %[[WANTED]]
// CHECK-NEXT:      gpu.barrier
// CHECK-NOT:     gpu.barrier
func.func @meets_before_the_barrier(%divergent: i1, %bad: i1) {
  cf.cond_br %divergent, ^check, ^wait
^check:
  cf.cond_br %bad, ^fail, ^wait
^wait:
  gpu.barrier
  cf.cond_br %bad, ^fail, ^done
^fail:
  return
^done:
  return
}

// CHECK-LABEL: func.func @irreducible_is_not_copied
// CHECK:         scf.while
// CHECK-NOT:     scf.while
// CHECK-COUNT-2:   gpu.barrier
// CHECK-NOT:     gpu.barrier
// ONLY-LABEL:  func.func @irreducible_is_not_copied
// ONLY:          scf.while
func.func @irreducible_is_not_copied(%c: i1, %again: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  gpu.barrier
  cf.br ^b
^b:
  gpu.barrier
  cf.cond_br %again, ^a, ^done
^done:
  return
}

// A block that can only leave the loop runs after it, where all work-items have met.
// CHECK-LABEL: func.func @loop_is_minimal
// CHECK:         scf.while
// CHECK:           scf.index_switch
// CHECK:           scf.condition
// CHECK:         subgroup.ballot
func.func @loop_is_minimal(%which: i8, %c: i1) {
  cf.br ^head
^head:
  cf.switch %which : i8, [default: ^head, 1: ^found, 200: ^done]
^found:
  %lanes = subgroup.ballot %c
  cf.br ^done
^done:
  return
}

// An edge to `^done` passes the place where `^fail` goes, whichever of the two is placed first.
// CHECK-LABEL: func.func @passed_block_is_guarded
// CHECK:         %[[WANTED:.*]] = arith.cmpi eq
// CHECK-NEXT:    scf.if %[[WANTED]]
// CHECK-NEXT:      gpu.barrier
func.func @passed_block_is_guarded(%a: i1, %b: i1, %c: i1) {
  cf.cond_br %a, ^done, ^first
^first:
  cf.cond_br %b, ^fail, ^second
^second:
  cf.cond_br %c, ^done, ^fail
^fail:
  gpu.barrier
  return
^done:
  return
}
